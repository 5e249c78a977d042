export { Auditor } from './auditor.js';
export { AUDIT_RULES, type AuditRule, type Breach } from './breach.js';
