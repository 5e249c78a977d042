# What the tests need of a Debian system: a Postgres server and Chromium.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Postgres refuses to run as root.
as_database_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

install_system_packages() {
  local missing=()
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
  command -v chromium >/dev/null || missing+=(chromium)
  if [ ${#missing[@]} -gt 0 ]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  fi
}

# Sets DATABASE_URL. The server stops, and its files go, when the calling script ends.
start_postgres() {
  local port password
  postgres_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
  postgres_folder=$(as_database_owner mktemp -d /tmp/falinks-postgres.XXXXXX)
  trap stop_postgres EXIT

  port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => {
    process.stdout.write(String(s.address().port)); s.close(); })")
  password=$(node -p 'crypto.randomUUID()')
  echo "$password" | as_database_owner tee "$postgres_folder/password" >/dev/null
  as_database_owner "$postgres_bin/initdb" -D "$postgres_folder/data" -U falinks -E UTF8 --no-locale \
    --auth=scram-sha-256 --pwfile="$postgres_folder/password" >/dev/null
  as_database_owner "$postgres_bin/pg_ctl" -D "$postgres_folder/data" -l "$postgres_folder/log" -w -s \
    -o "-p $port -c listen_addresses=127.0.0.1 -k $postgres_folder" start
  export DATABASE_URL="postgres://falinks:$password@127.0.0.1:$port/postgres"
}

stop_postgres() {
  as_database_owner "$postgres_bin/pg_ctl" -D "$postgres_folder/data" -m immediate -s stop || true
  rm -rf "$postgres_folder"
}
