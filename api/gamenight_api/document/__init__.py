"""The OpenAPI document, made from the routes, the request schemas and the reply types."""
