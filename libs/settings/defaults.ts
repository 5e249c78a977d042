export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 4646;
export const DEFAULT_DATA_FOLDER = './falinks-data';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
}
