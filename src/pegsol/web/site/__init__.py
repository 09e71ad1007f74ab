"""What `tools/site` adds to the page, so that it runs with no server: the solver is then in a Web Worker."""
