#include "farfield/level/table_reader.h"
#include "farfield/world/limits.h"
#include "farfield/world/object_index.h"
#include "fuzz/targets.h"

namespace farfield::fuzz {
namespace {

void checkObjectTable(const std::shared_ptr<const ObjectTable>& table) {
    std::vector<Asset> assets;
    for (const AssetTable::Name& name : table->assetNames) {
        assets.push_back({name.text});
    }
    const AssetCatalog catalog(assets, nullptr);
    promise(catalog.problems().empty(), "a table's names are distinct");
    const ObjectIndex index = ObjectIndex::of(
        table, catalog, {.grid = {.rows = {8, 10}, .columns = {8, 10}, .origin = Vec3{}}, .lodMinSizes = {0}});
    promise(index.rows.size() + index.rowsOutside.size() == table->size(), "each object is in a cell or outside");
    for (std::uint32_t row = 0; row < table->size(); ++row) {
        const PlacedObject object = index.object(row, catalog);
        promise(limits::allows(object.position) && limits::allows(object.anchor()) && limits::allows(object.scale) &&
                    object.size >= 0,
                "an object stays within the limits");
        promise(std::abs(length(object.rotation.apply({1, 0, 0})) - 1) < 1e-6, "a rotation does not scale");
    }
}

} // namespace

/// Reads the bytes as each of a level's three tables.
void tables(const std::string& bytes) {
    if (Result<ObjectTable> objects = parseObjectTable(bytes, "t.csv")) {
        checkObjectTable(std::make_shared<const ObjectTable>(std::move(*objects)));
    } else {
        promise(objects.error().message.starts_with("t.csv:"), "an error names the file");
    }
    const Result<AssetTable> read = parseAssetTable(bytes, "level/t.csv");
    const auto assets = std::make_shared<AssetTable>(read ? *read : AssetTable{});
    std::ignore = parseNeedsTable(bytes, "t.csv", *assets);
    const AssetCatalog catalog({}, assets);
    for (int asset = 0; asset < catalog.size(); ++asset) {
        promise(!catalog[asset].name.empty() && catalog.bytes(asset) <= limits::bytesPerSet,
                "an asset has a name and a size");
        promise(catalog.withNeeds({&asset, 1}).back() == asset, "an asset comes after what it needs");
    }
}

} // namespace farfield::fuzz
