import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { conditions: ['source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    // For older browsers, :dir() would be rewritten to :lang(), which a dataset's text does not have.
    cssTarget: ['chrome120', 'firefox121', 'safari17.2'],
    license: { fileName: 'licenses.md' },
  },
  server: { proxy: { '^/(api/|report-frame)': 'http://127.0.0.1:4646' } },
});
