# From the root of a clone: docker build -f deploy/Dockerfile -t onrush .
FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/cli/main.js /usr/local/bin/onrush && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production ONRUSH_HOST=0.0.0.0 ONRUSH_PORT=7800 ONRUSH_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 7800
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.ONRUSH_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["onrush"]
CMD ["serve"]
