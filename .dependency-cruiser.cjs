const OURS = '^(apps|events|libs|projections|test)/';

/** Of our own code, `from` may import only itself and what `allowed` names. */
function layer(name, from, allowed = []) {
  return {
    name,
    severity: 'error',
    from: { path: `^${from}/` },
    to: { path: OURS, pathNot: [from, ...allowed].map((folder) => `^${folder}/`) },
  };
}

function throughIndex(name, part) {
  return [
    {
      name,
      severity: 'error',
      from: { path: `^(${part})/` },
      to: { path: `^${part}/`, pathNot: ['^$1/', `^${part}/index\\.ts$`] },
    },
    {
      name,
      severity: 'error',
      from: { pathNot: `^${part}/` },
      to: { path: `^${part}/`, pathNot: `^${part}/index\\.ts$` },
    },
  ];
}

module.exports = {
  forbidden: [
    layer('events-stand-alone', 'events'),
    layer('statistics-stand-alone', 'libs/statistics'),
    layer('client-stands-alone', 'libs/client'),
    layer('protocol-is-pure', 'libs/protocol', ['events', 'libs/statistics']),
    layer('auditor-shares-no-code-with-the-router', 'libs/auditor', ['events']),
    layer('event-store-knows-no-rules', 'libs/event-store', ['events', 'libs/database']),
    layer('libs-know-no-app', 'libs', ['events']),
    layer('projections-know-no-app', 'projections', ['events', 'libs']),
    layer('web-speaks-only-http', 'apps/web', ['libs/client']),
    layer('api-knows-no-other-app', 'apps/api', ['events', 'libs', 'projections']),
    layer('cli-knows-no-web', 'apps/cli', ['events', 'libs', 'projections', 'apps/api']),
    ...throughIndex('libs-through-their-index', 'libs/[^/]+'),
    ...throughIndex('apps-through-their-index', 'apps/[^/]+'),
    ...throughIndex('projections-through-their-index', 'projections'),
    {
      name: 'protocol-does-no-io',
      severity: 'error',
      from: { path: '^libs/protocol/' },
      to: {
        pathNot: [OURS, '^(node:)?(crypto|util)$', 'node_modules/(zod|tinyqueue|es-toolkit)/'],
      },
    },
    {
      name: 'nest-only-in-the-api',
      severity: 'error',
      from: { pathNot: '^apps/api/' },
      to: { path: 'node_modules/@nestjs/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|^dist/|^apps/cli/bin/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['source', 'import', 'node', 'default'],
    },
  },
};
