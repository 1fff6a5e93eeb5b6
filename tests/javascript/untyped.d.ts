// tsc reads only the scripts that it checks, so what they import from any other has no type.
// What it would infer from a script with no JSDoc is often wrong.
declare module "*";

interface Window {
  dash_clientside: any;
}
