// The one way in to the PostgreSQL driver. Import it lazily, so that local use never loads that.
export { listPlanes, publish, unpublish } from "./publish.js";
export { openDatabase } from "./read.js";
