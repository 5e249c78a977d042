FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production
COPY --from=build /app/package.json /app/package.json
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/apps/cli/bin/falinks.js /app/apps/cli/bin/falinks.js
RUN ln -s /app/apps/cli/bin/falinks.js /usr/local/bin/falinks \
  && install -d -o node -g node -m 700 /data

USER node
WORKDIR /data
VOLUME /data
EXPOSE 4646
HEALTHCHECK --interval=10s --start-period=120s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4646/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["falinks"]
CMD ["serve", "--host", "0.0.0.0"]
