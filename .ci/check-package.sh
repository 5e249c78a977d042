#!/usr/bin/env bash
# Installs the tarball outside the checkout, and runs the demo and the service from there.
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill "${service:-}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
npm pack --ignore-scripts --loglevel=error --pack-destination "$scratch" >/dev/null

cd "$scratch"
unset DATABASE_URL EVENTSTORE_URL
echo '{}' >package.json
npm install --prefer-offline --ignore-scripts --loglevel=error ./falinks-*.tgz >/dev/null
falinks=node_modules/.bin/falinks

$falinks demo --n 3 --out demo >/dev/null
grep -q '<svg' demo/*.html

$falinks serve --port 0 >serve.log 2>&1 &
service=$!
for _ in $(seq 120); do
  [ -s falinks-data/service-url ] && break
  sleep 0.5
done
$falinks people list --json >/dev/null || { cat serve.log; exit 1; }
node --input-type=module -e '
  import assert from "node:assert";
  const origin = process.argv[1];
  const page = await (await fetch(origin)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], origin));
  assert.match(script.headers.get("content-type"), /javascript/);
' "$(cat falinks-data/service-url)"
echo 'The package installs and runs.'
