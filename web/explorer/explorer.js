/** @type {(options: object) => unknown} */
const swaggerUI = Reflect.get(window, "SwaggerUIBundle");

swaggerUI({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  // Otherwise the explorer would send the spec's address to an outside validator.
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  // The server knows its own pages by this header. The curl commands that are shown have no need of it.
  requestInterceptor: (/** @type {{headers: object}} */ request) => ({
    ...request,
    headers: { ...request.headers, "Tractor-Page": "1" },
  }),
  showMutatedRequest: false,
});
