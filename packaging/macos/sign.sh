#!/usr/bin/env bash
# Signs Tidemark.app or its .dmg as MACOS_SIGNING_IDENTITY, and has the .dmg notarised if MACOS_NOTARY_KEYCHAIN has
# the credentials. Without an identity the app is signed ad hoc, which an Arm Mac needs to run it at all.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
target=$1

if [ -z "${MACOS_SIGNING_IDENTITY:-}" ]; then
  case $target in *.app) codesign --force --deep --sign - "$target" ;; esac
  exit
fi

sign() {
  codesign --force --timestamp --options runtime --entitlements "$here/entitlements.plist" \
    --sign "$MACOS_SIGNING_IDENTITY" "$1"
}

sign_code_in() {
  find "$1" -type f \( -name '*.dylib' -o -name '*.jnilib' -o -perm -u+x \) | while IFS= read -r file; do
    case $(file -b "$file") in Mach-O*) sign "$file" ;; esac
  done
}

# The notary looks inside jars too.
sign_inside_jar() {
  local entries unpacked
  entries=$(unzip -Z1 "$1" | grep -E '\.(dylib|jnilib)$') || return 0
  unpacked=$(mktemp -d)
  while IFS= read -r entry; do unzip -q "$1" "$entry" -d "$unpacked"; done <<<"$entries"
  sign_code_in "$unpacked"
  (cd "$unpacked" && zip -q "$1" -@ <<<"$entries")
  rm -r "$unpacked"
}

case $target in
  *.app)
    for jar in "$target"/Contents/app/lib/*.jar; do sign_inside_jar "$jar"; done
    # From the inside out, since each signature seals those within it.
    sign_code_in "$target/Contents/runtime/Contents/Home"
    sign "$target/Contents/runtime"
    sign "$target"
    codesign --verify --deep --strict "$target"
    ;;
  *.dmg)
    codesign --force --timestamp --sign "$MACOS_SIGNING_IDENTITY" "$target"
    if [ -n "${MACOS_NOTARY_KEYCHAIN:-}" ]; then
      xcrun notarytool submit "$target" --keychain-profile tidemark --keychain "$MACOS_NOTARY_KEYCHAIN" --wait
      # This fails unless the notary accepted it.
      xcrun stapler staple "$target"
    fi
    ;;
esac
