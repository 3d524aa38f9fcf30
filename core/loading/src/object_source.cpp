#include "farfield/loading/object_source.h"

#include "farfield/world/tables.h"

namespace farfield {

const Asset& ObjectChunk::assetOf(const PlacedObject& object) const {
    return (*catalog_)[object.asset];
}

ObjectSource::ObjectSource(const World& world, const Grouping& grouping) : objects_(objectsOf(world, grouping)) {
    if (const std::shared_ptr<const ObjectTable>& table = objects_->fromTable().table) {
        for (const TextColumn& column : table->columns) {
            columns_.push_back(column.name());
        }
    }
}

Result<std::unique_ptr<Chunk>> ObjectSource::load(const ChunkRequest& request, Cancellation& /*cancellation*/) {
    if (request.number > 1) {
        return {std::make_unique<PlaceholderChunk>()};
    }
    auto chunk = std::make_unique<ObjectChunk>(std::shared_ptr<const AssetCatalog>(objects_, &objects_->catalog()));
    chunk->columns = columns_;
    chunk->objects = objects_->objects(request.lod, request.gridCell);
    for (PlacedObject& object : chunk->objects) {
        object.columns.resize(columns_.size()); // inline objects have none
    }
    return {std::move(chunk)};
}

} // namespace farfield
