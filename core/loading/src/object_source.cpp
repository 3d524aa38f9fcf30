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
    const ObjectIndex& index = objects_->fromTable();
    Result<std::vector<PlacedObject>> kept = std::vector<PlacedObject>();
    if (index.table == nullptr) {
        kept = readKeptObjects(index, lod, objects_->cellsOfSet(lod, cell));
    }
    if (!kept) {
        return kept;
    }
    for (PlacedObject& object : *kept) {
        object.asset = objects_->catalog().simplified(object.asset, simplify_[lod - 1]);
    }
    std::vector<PlacedObject> inMemory = objects_->objects(lod, cell);
    for (PlacedObject& object : inMemory) {
        object.columns.resize(columns_.size()); // inline objects have none
    }
    if (kept->empty()) {
        return inMemory;
    }
    std::ranges::move(inMemory, std::back_inserter(*kept));
    return kept;
}

Status ObjectSource::verify() const {
    return verifyObjects(objects_->fromTable());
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
