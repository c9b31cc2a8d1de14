#!/bin/sh
# Starts Tidemark on its own Java runtime, whatever the PATH holds. It takes the place of jpackage's launcher, which
# cannot set the locale and asks dpkg about itself at every start.

self=$(command -p readlink -f -- "$0")
lib=${self%/bin/*}/lib

# Under the plain C locale of cron or a container, Java can name no file that has an accent.
if [ "$(command -p locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
  export LC_ALL=C.UTF-8
fi

set -- -jar "$lib/app/tidemark.jar" "$@"
while IFS= read -r line; do
  case $line in
    java-options=*\$APPDIR*) line=${line#*=} && set -- "${line%%\$APPDIR*}$lib/app${line#*\$APPDIR}" "$@" ;;
    java-options=*) set -- "${line#*=}" "$@" ;;
  esac
done <"$lib/app/tidemark.cfg"

exec "$lib/runtime/bin/tidemark" "$@"
