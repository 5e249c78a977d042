export { LabelsQuery } from './export.request.js';
export { GetExport } from './get-export.js';
export * from './media-types.js';
