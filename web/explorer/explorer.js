/** @type {(options: object) => unknown} */
const swaggerUI = Reflect.get(window, "SwaggerUIBundle");

// Without validatorUrl: null, the explorer would send the spec's address to an outside validator.
swaggerUI({ url: "/openapi.yaml", dom_id: "#explorer", validatorUrl: null, deepLinking: true, tryItOutEnabled: true });
