#include "panels/asset_names.h"

#include "common/qt_text.h"

namespace farfield {

bool AssetNames::follow(const World& world) {
    const std::shared_ptr<const AssetTable> table =
        world.assetTable && world.tables.get() != nullptr ? world.tables->assets : nullptr;
    if (table == table_ && std::ranges::equal(world.assets, listed_, {}, &Asset::name)) {
        return false;
    }
    table_ = table;
    listed_.clear();
    QStringList names;
    for (const Asset& asset : world.assets) {
        listed_.push_back(asset.name);
        names << toQt(asset.name);
    }
    for (std::size_t index = 0; table != nullptr && index < table->assets.size(); ++index) {
        names << toQt(table->assets[index].name);
    }
    names.sort(Qt::CaseInsensitive);
    setStringList(names);
    return true;
}

} // namespace farfield
