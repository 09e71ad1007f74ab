// The modules that `tools/site` puts beside these files. Only the type checker reads this.

declare module "*/sizes.js" {
  const bytes: Record<string, number>;
  export default bytes;
}
declare module "*/highs.js";
declare module "*/pyodide.js";
declare module "*/pyodide.asm.js";
