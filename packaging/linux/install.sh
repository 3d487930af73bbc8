#!/bin/sh
# Gives the AES Desk in this folder a menu entry, the .aesdesk file type and the aes-desk command, for this user.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/aes-desk
entry=$data/applications/aes-desk.desktop
icon=$data/icons/hicolor/scalable/apps/aes-desk.svg
type=$data/mime/packages/aes-desk.xml

case "$*" in
"")
    for file in "$command" "$entry" "$icon" "$type"; do mkdir -p "$(dirname "$file")"; done
    ln -sf "$here/aes-desk" "$command"
    cp "$here/aes-desk.svg" "$icon"
    cp "$here/aes-desk.xml" "$type"
    # The whole path, as ~/.local/bin may not be on the desktop's PATH.
    {
        grep -v '^Exec=' "$here/aes-desk.desktop"
        printf 'Exec="%s" %%f\n' "$command"
    } >"$entry"
    echo "AES Desk is in your menu. It runs from $here, so run this again if you move that folder."
    ;;
--remove)
    rm -f "$command" "$entry" "$icon" "$type"
    echo "AES Desk is out of your menu. You may delete $here."
    ;;
*)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

if [ -d "$data/mime/packages" ] && command -v update-mime-database >/dev/null; then
    update-mime-database "$data/mime"
fi
if [ -d "$data/applications" ] && command -v update-desktop-database >/dev/null; then
    update-desktop-database "$data/applications"
fi
