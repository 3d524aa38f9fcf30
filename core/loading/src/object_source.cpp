#include "farfield/loading/object_source.h"

#include "farfield/loading/objects_file.h"
#include "farfield/world/tables.h"

namespace farfield {

const Asset& ObjectChunk::assetOf(const PlacedObject& object) const {
    return (*catalog_)[object.asset];
}

ObjectSource::ObjectSource(const World& world, const Grouping& grouping)
    : objects_(objectsOf(world, grouping)), columns_(columnNames(objects_->fromTable())) {
    for (const LodGroup& lod : grouping.lods) {
        simplify_.push_back(lod.simplify);
    }
}

Result<std::vector<PlacedObject>> ObjectSource::objects(int lod, const GridCell& cell) const {
    std::vector<PlacedObject> kept;
    kept.reserve(objects_->count(lod, cell));
    for (const ObjectIndex* index : {&objects_->fromTable(), &objects_->inlined()}) {
        // A LOD that leaves out all of a cell's objects reads nothing.
        if (std::ranges::none_of(index->usesIn(cell), [lod](const AssetUse& use) { return use.keptBy(lod); })) {
            continue;
        }
        Result<std::vector<PlacedObject>> all = objectsIn(*index, objects_->catalog(), cell);
        if (!all) {
            return all.error();
        }
        for (PlacedObject& object : *all) {
            if (object.size >= index->layout.lodMinSizes[lod - 1]) {
                object.asset = objects_->catalog().simplified(object.asset, simplify_[lod - 1]);
                object.columns.resize(columns_.size()); // inline objects have none
                kept.push_back(std::move(object));
            }
        }
    }
    return kept;
}

Status ObjectSource::verify() const {
    const ObjectIndex& index = objects_->fromTable();
    for (std::size_t at = 0; index.table == nullptr && at < index.cells.size(); ++at) {
        if (const auto read = objectsIn(index, objects_->catalog(), index.cells[at]); !read) {
            return read.error();
        }
    }
    return Done{};
}

Result<std::unique_ptr<Chunk>> ObjectSource::load(const ChunkRequest& request, Cancellation& /*cancellation*/) {
    if (request.number > 1) {
        return {std::make_unique<PlaceholderChunk>()};
    }
    Result<std::vector<PlacedObject>> read = objects(request.lod, request.gridCell);
    if (!read) {
        return read.error();
    }
    auto chunk = std::make_unique<ObjectChunk>(std::shared_ptr<const AssetCatalog>(objects_, &objects_->catalog()));
    chunk->objects = std::move(*read);
    chunk->columns = columns_;
    return {std::move(chunk)};
}

} // namespace farfield
