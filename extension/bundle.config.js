// The same source gives the same bundle in any folder, so that CI can tell when it is stale.
module.exports = {
  optimization: { moduleIds: "natural", chunkIds: "natural" },
  resolve: { symlinks: false },
};
