#include "farfield/preview/object_address.h"

#include "farfield/world/tables.h"

namespace farfield {

std::optional<FoundObject> findObject(const SceneData& scene, const ObjectAddress& address) {
    if (address.grouping >= std::ssize(scene.grids) || scene.grids[address.grouping].objects() == nullptr) {
        return std::nullopt;
    }
    const Grid& grid = scene.grids[address.grouping];
    const ObjectIndex& index = address.isInline ? grid.objects()->inlined() : grid.objects()->fromTable();
    if (index.table == nullptr || address.row >= index.table->size() ||
        index.assetOfName[index.table->assets[address.row]] < 0) {
        return std::nullopt;
    }
    PlacedObject object = index.object(address.row, grid.objects()->catalog());
    const EndlessCell cell = grid.cellAt(object.anchor() + address.offset);
    return FoundObject{std::move(object), {address.grouping, cell}, index.table.get()};
}

} // namespace farfield
