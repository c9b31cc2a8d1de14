#!/usr/bin/env bash
# On a build machine: puts the Developer ID certificate and the notary's credentials in a new keychain, and
# prints the variables that sign.sh reads. The workflow sets those that this one reads.
set -euo pipefail
folder=$(mktemp -d)
keychain="$folder/signing.keychain-db"
password=$(uuidgen)

{
  base64 --decode <<<"$CERTIFICATE" >"$folder/signing.p12"
  security create-keychain -p "$password" "$keychain"
  security set-keychain-settings -lut 21600 "$keychain"
  security unlock-keychain -p "$password" "$keychain"
  security import "$folder/signing.p12" -P "$CERTIFICATE_PASSWORD" -k "$keychain" -T /usr/bin/codesign
  security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
  security list-keychains -d user -s "$keychain"
  rm "$folder/signing.p12"
} >&2

identity=$(security find-identity -v -p codesigning "$keychain" | awk '/Developer ID Application/ { print $2; exit }')
echo "MACOS_SIGNING_IDENTITY=${identity:?The certificate is no Developer ID Application certificate}"

if [ -n "${APPLE_ID:-}" ]; then
  xcrun notarytool store-credentials tidemark --keychain "$keychain" \
    --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD" >&2
  echo "MACOS_NOTARY_KEYCHAIN=$keychain"
fi
