package app.tidemark.storage.remote;

import java.util.List;
import java.util.ServiceLoader;

/** Loads the providers on first use. That opens every jar, so a run on local tables must not reach it. */
final class StoreProviders {
    static final List<StoreProvider> ALL =
            ServiceLoader.load(StoreProvider.class, StoreProvider.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private StoreProviders() {}
}
