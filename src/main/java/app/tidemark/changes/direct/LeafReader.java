package app.tidemark.changes.direct;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Reads one primitive column of a row group, some of whose pages may have been left out. */
final class LeafReader extends ColumnReaderImpl implements ParquetValue {
    private final Pages pages;

    LeafReader(ColumnDescriptor column, PageReader pages) {
        this(column, new Pages(pages));
    }

    private LeafReader(ColumnDescriptor column, Pages pages) {
        super(column, pages, new PrimitiveConverter() {}, null);
        this.pages = pages;
    }

    /**
     * Moves ahead to a row that is in one of the pages.
     *
     * @param from the row after the last one that was read
     */
    void skipRows(long from, long to) {
        int defined = getDescriptor().getMaxDefinitionLevel();
        for (long row = Math.max(from, pages.firstRow); row < to; row = Math.max(row + 1, pages.firstRow)) {
            do {
                if (getCurrentDefinitionLevel() == defined) {
                    skip();
                }
                consume();
            } while (getCurrentRepetitionLevel() > 0);
        }
    }

    /** Notes the first row of the current page, where the page knows it. */
    private static final class Pages implements PageReader {
        private final PageReader all;
        private long firstRow;

        Pages(PageReader all) {
            this.all = all;
        }

        @Override
        public DictionaryPage readDictionaryPage() {
            return all.readDictionaryPage();
        }

        @Override
        public long getTotalValueCount() {
            return all.getTotalValueCount();
        }

        @Override
        public DataPage readPage() {
            DataPage page = all.readPage();
            firstRow = page.getFirstRowIndex().orElse(0L);
            return page;
        }
    }
}
