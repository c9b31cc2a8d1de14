#!/usr/bin/env bash
# Makes the PNG, ICO and ICNS files from tidemark.svg. Needs Debian's librsvg2-bin, icoutils and icnsutils.
set -euo pipefail
cd "$(dirname "$0")"
drafts=$(mktemp -d)
trap 'rm -r "$drafts"' EXIT

for size in 16 24 32 48 64 128 256 512; do
  rsvg-convert -w "$size" -h "$size" -o "tidemark-$size.png" tidemark.svg
done

icotool --create -o tidemark.ico tidemark-{16,24,32,48,64}.png --raw=tidemark-256.png

# The Dock expects a tenth of the canvas to be left clear on each side.
for size in 16 32 128 256 512 1024; do
  margin=$((size > 32 ? size / 10 : 0))
  rsvg-convert --page-width "$size" --page-height "$size" --left "$margin" --top "$margin" \
    -w $((size - 2 * margin)) -h $((size - 2 * margin)) -o "$drafts/$size.png" tidemark.svg
done
png2icns tidemark.icns "$drafts"/*.png >/dev/null
