#pragma once

#include "farfield/loading/chunks.h"
#include "farfield/world/definition.h"

namespace farfield {

class GroupingObjects;

/// Gives each set its objects: from the world's tables in memory, or from an export's objects file.
class ObjectSource final : public ChunkSource {
public:
    /// The grouping must be valid, and its source `objects`.
    ObjectSource(const World& world, const Grouping& grouping);

    /// The names of the user's own columns.
    const std::vector<std::string>& columns() const { return columns_; }
    /// The objects of the LOD's set that contains the cell. Any thread may call it.
    Result<std::vector<PlacedObject>> objects(int lod, const GridCell& cell) const;
    /// Reads all of an objects file, to find damage now.
    Status verify() const;

    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override;

private:
    std::shared_ptr<const GroupingObjects> objects_;
    std::vector<std::string> columns_;
    /// For each LOD.
    std::vector<int> simplify_;
};

} // namespace farfield
