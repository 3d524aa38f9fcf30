#pragma once

#include "flat_batch.h"
#include "ground_mesh.h"

namespace farfield {

/// The rims of one grouping's terrain meshes, and the walls that close the gaps between them.
class Seams {
public:
    /// The rims must outlive this. Those that are not `inView` get no walls.
    void add(const std::vector<Rim>& rims, bool inView);
    /// Where two meshes' edges differ, each gets a wall from its own vertices to below the other's edge. An edge with
    /// no neighbour gets one down to `floor`.
    void addWalls(double floor, FlatBatch& triangles);

private:
    struct Entry {
        Side side;
        double line;
        double end;
        const Rim* rim;
        bool inView;
    };

    std::vector<Entry> entries_;
};

} // namespace farfield
