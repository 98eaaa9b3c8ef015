# serve BINARY moves to an empty folder, runs the binary there on loopback until the script ends, and sets $url.
serve() {
  local tractor
  tractor=$(realpath "$1")
  home=$(mktemp -d)
  cd "$home"
  "$tractor" --version

  XDG_DATA_HOME=$home "$tractor" serve --listen 127.0.0.1:0 >banner 2>log &
  server=$!
  trap 'kill $server; wait $server; rm -rf "$home"' EXIT
  for _ in $(seq 100); do
    grep -q 'kept in' banner && break
    sleep 0.1
  done
  url=http://$(sed -n 's/^Listening on \([^;]*\);.*/\1/p' banner)
}
