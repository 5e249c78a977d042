import { openDatabase } from '#libs/database';
import { readLog, Stores, TOKEN_STREAM } from '#libs/log';
import { LABELING_STREAM } from '#events';

export function availableBackends({ DATABASE_URL: databaseUrl, EVENTSTORE_URL: eventStoreUrl }) {
  return {
    embedded: {},
    ...(databaseUrl && { postgres: { databaseUrl } }),
    ...(eventStoreUrl && { eventstoredb: { databaseUrl, eventStoreUrl } }),
  };
}

async function lend(resource, work) {
  try {
    return await work(resource);
  } finally {
    await resource.close();
  }
}

export function databaseOf({ workspace, databaseUrl, dataFolder }) {
  return openDatabase({ workspace, url: databaseUrl, dataFolder });
}

export async function withDatabase(place, work) {
  return lend(await databaseOf(place), work);
}

export async function withStores(place, work) {
  return lend(await Stores.open(place), work);
}

/** The environment that points a program at a place. */
export function environmentOf({ workspace, databaseUrl, eventStoreUrl, dataFolder }) {
  return {
    FALINKS_WORKSPACE: workspace,
    DATABASE_URL: databaseUrl,
    EVENTSTORE_URL: eventStoreUrl,
    DATA_FOLDER: dataFolder,
  };
}

export function placeFrom(environment) {
  return {
    workspace: environment.FALINKS_WORKSPACE,
    databaseUrl: environment.DATABASE_URL,
    eventStoreUrl: environment.EVENTSTORE_URL,
    dataFolder: environment.DATA_FOLDER,
  };
}

async function streamsIn({ events }) {
  const streams = [];
  for await (const page of readLog(events)) {
    const references = page.flatMap(({ data }) => [data.records, data.sample, data.population]);
    streams.push(...references.flatMap((reference) => reference?.stream ?? []));
  }
  for (const stream of [LABELING_STREAM, TOKEN_STREAM]) {
    if ((await events.head(stream)) >= 0) {
      streams.push(stream);
    }
  }
  return streams;
}

async function deleteStreams(place) {
  const { EventStoreDBClient } = await import('@eventstore/db-client');
  const streams = await withStores(place, streamsIn);
  const client = EventStoreDBClient.connectionString(place.eventStoreUrl);
  try {
    for (const stream of streams) {
      await client.deleteStream(`${place.workspace}.${stream}`);
    }
  } finally {
    await client.dispose();
  }
}

/** Removes what a scratch workspace left on servers. */
export async function eraseFromServers(place) {
  try {
    if (place.eventStoreUrl) {
      await deleteStreams(place);
    }
  } finally {
    if (place.databaseUrl) {
      await withDatabase(place, (database) =>
        database.execute(`drop schema "${place.workspace}" cascade`),
      );
    }
  }
}
