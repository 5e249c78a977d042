import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes a self-signed certificate for localhost in the folder. */
export function makeCertificate(folder: string) {
  const flags = [
    'req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1',
    '-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out certificate.pem',
  ];
  execFileSync('openssl', flags.join(' ').split(' '), { cwd: folder, stdio: 'ignore' });

  const path = join(folder, 'certificate.pem');
  return { path, key: readFileSync(join(folder, 'key.pem')), certificate: readFileSync(path) };
}
