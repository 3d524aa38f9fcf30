#include "farfield/world/tables.h"

#include "farfield/world/text.h"
#include "farfield/world/validation.h"

#include <functional>

namespace farfield {
namespace {

/// Enough for an undo, or a comparison of two designs, to find its results again.
constexpr std::size_t maxCached = 8;

/// Moves the first matching entry to the front. False if there is none.
template <class Entry, class Matches>
bool moveToFront(std::vector<Entry>& cache, Matches&& matches) {
    const auto found = std::find_if(cache.begin(), cache.end(), matches);
    if (found == cache.end()) {
        return false;
    }
    std::rotate(cache.begin(), found, found + 1);
    return true;
}

/// Adds an entry at the front. Older ones go unless `inUse`, since those would not be freed anyway.
template <class Entry, class InUse>
void addToFront(std::vector<Entry>& cache, Entry entry, InUse&& inUse) {
    cache.insert(cache.begin(), std::move(entry));
    if (cache.size() > maxCached) {
        cache.erase(std::remove_if(cache.begin() + maxCached, cache.end(), std::not_fn(inUse)), cache.end());
    }
}

/// Whether an index that was sorted with one catalog is right for another. Only names and sizes matter.
bool sortsAlike(const ObjectIndex& index, const AssetCatalog& sortedWith, const AssetCatalog& other) {
    if (&sortedWith == &other) {
        return true;
    }
    const std::vector<Asset>& before = sortedWith.listed();
    const std::vector<Asset>& after = other.listed();
    return sortedWith.table() == other.table() && before.size() <= after.size() &&
           std::equal(before.begin(), before.end(), after.begin(),
                      [](const Asset& a, const Asset& b) { return a.name == b.name && a.size == b.size; }) &&
           (before.size() == after.size() || std::ranges::count(index.assetOfName, -1) == 0);
}

template <class Value>
std::shared_ptr<const Value> findIn(const std::map<std::string, std::shared_ptr<const Value>, std::less<>>& map,
                                    std::string_view key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : nullptr;
}

/// A baked table's `names` end with the listed assets that its indexes refer to, which must have kept their places.
bool listsBakedAssets(const World& world, const AssetTable& table) {
    const auto listed = std::span(table.names).subspan(std::min(table.assets.size(), table.names.size()));
    return listed.size() <= world.assets.size() &&
           std::equal(listed.begin(), listed.end(), world.assets.begin(),
                      [](const AssetTable::Name& name, const Asset& asset) { return name.text == asset.name; });
}

/// Null if the table has not been read, or if an export's index does not fit the world any more.
std::shared_ptr<const ObjectIndex> bakedIndex(const World& world, const Grouping& grouping) {
    const Tables* tables = world.tables.get();
    const auto index = tables != nullptr && world.assetTable ? findIn(tables->baked, grouping.name) : nullptr;
    const bool fits = index != nullptr && index->layout == ObjectLayout::of(world, grouping) &&
                      tables->assets != nullptr && listsBakedAssets(world, *tables->assets);
    return fits ? index : nullptr;
}

} // namespace

std::shared_ptr<const AssetCatalog> Tables::catalog(const std::vector<Asset>& listed, bool withTable) const {
    const std::shared_ptr<const AssetTable> table = withTable ? assets : nullptr;
    const std::lock_guard lock(mutex_);
    if (!moveToFront(catalogs_, [&](const auto& each) { return each->table() == table && each->listed() == listed; })) {
        addToFront(catalogs_, std::make_shared<const AssetCatalog>(listed, table),
                   [](const auto& each) { return each.use_count() > 1; });
    }
    return catalogs_.front();
}

std::shared_ptr<const ObjectIndex> Tables::index(const std::shared_ptr<const ObjectTable>& table,
                                                 const std::shared_ptr<const AssetCatalog>& catalog,
                                                 const ObjectLayout& layout) const {
    const auto matches = [&](const CachedIndex& each) {
        return each.index->table == table && each.index->layout == layout &&
               sortsAlike(*each.index, *each.catalog, *catalog);
    };
    std::unique_lock lock(mutex_);
    if (!moveToFront(indexes_, matches)) {
        lock.unlock(); // sorting takes a while, and other threads may want what is here already
        CachedIndex sorted{catalog, std::make_shared<const ObjectIndex>(ObjectIndex::of(table, *catalog, layout))};
        lock.lock();
        if (!moveToFront(indexes_, matches)) {
            addToFront(indexes_, std::move(sorted), [](const CachedIndex& each) { return each.index.use_count() > 1; });
        }
    }
    return indexes_.front().index;
}

GroupingObjects::GroupingObjects(const World& world, const Grouping& grouping,
                                 std::shared_ptr<const AssetCatalog> catalog)
    : catalog_(std::move(catalog)) {
    const Source& source = grouping.source;
    const ObjectLayout layout = ObjectLayout::of(world, grouping);
    if (const Tables* tables = world.tables.get(); tables != nullptr && !source.file.empty()) {
        const std::shared_ptr<const ObjectTable> table = findIn(tables->objects, source.file);
        fromTable_ = table != nullptr ? tables->index(table, catalog_, layout) : bakedIndex(world, grouping);
    }
    if (fromTable_ == nullptr) {
        fromTable_ = std::make_shared<const ObjectIndex>();
    }
    if (!source.objects.empty()) {
        inlined_ =
            ObjectIndex::of(std::make_shared<const ObjectTable>(ObjectTable::of(source.objects)), *catalog_, layout);
    }
    for (const LodGroup& lod : grouping.lods) {
        simplify_.push_back(lod.simplify);
        spans_.push_back(usableSpan(grouping, static_cast<int>(simplify_.size())));
    }
    if (std::ranges::any_of(spans_, [](int span) { return span > 1; })) {
        grid_.emplace(world, grouping.grid);
    }
}

std::vector<GridCell> GroupingObjects::cells() const {
    std::vector<GridCell> result;
    std::set_union(fromTable_->cells.begin(), fromTable_->cells.end(), inlined_.cells.begin(), inlined_.cells.end(),
                   std::back_inserter(result));
    return result;
}

std::int64_t GroupingObjects::count(int lod, const GridCell& cell) const {
    std::int64_t total = 0;
    forEachAsset(lod, cell, [&total](int /*asset*/, std::uint32_t objects) { total += objects; });
    return total;
}

std::uint64_t GroupingObjects::hash(const GridCell& cell) const {
    const auto hashIn = [&cell](const ObjectIndex& index) {
        const std::optional<std::size_t> at = index.find(cell);
        return at ? index.hashes[*at] : 0;
    };
    return hashIn(*fromTable_) * 3 + hashIn(inlined_);
}

std::vector<PlacedObject> GroupingObjects::objects(int lod, const GridCell& cell) const {
    std::vector<PlacedObject> result;
    const std::vector<GridCell> parts = cellsOfSet(lod, cell);
    result.reserve(fromTable_->table != nullptr ? count(lod, cell) : 0);
    for (const ObjectIndex* index : {fromTable_.get(), &inlined_}) {
        for (const GridCell& part : parts) {
            if (std::ranges::none_of(index->usesIn(part), [lod](const AssetUse& use) { return use.keptBy(lod); })) {
                continue;
            }
            for (const std::uint32_t row : index->rowsIn(part)) {
                const int asset = index->assetOfName[index->table->assets[row]];
                if (index->table->sizeOf(row, (*catalog_)[asset].size) >= index->layout.lodMinSizes[lod - 1]) {
                    result.push_back(index->object(row, *catalog_));
                    result.back().asset = catalog_->simplified(asset, simplify_[lod - 1]);
                }
            }
        }
    }
    return result;
}

std::shared_ptr<const AssetCatalog> assetsOf(const World& world) {
    const Tables* tables = world.tables.get();
    return tables != nullptr ? tables->catalog(world.assets, world.assetTable.has_value())
                             : std::make_shared<const AssetCatalog>(world.assets, nullptr);
}

std::shared_ptr<const GroupingObjects> objectsOf(const World& world, const Grouping& grouping) {
    return grouping.source.kind == SourceKind::objects
               ? std::make_shared<const GroupingObjects>(world, grouping, assetsOf(world))
               : nullptr;
}

std::vector<Problem> unreadTables(const World& world) {
    const Tables* tables = world.tables.get();
    std::vector<Problem> problems;
    if (world.assetTable && (tables == nullptr || tables->assets == nullptr)) {
        problems.push_back(
            {Severity::error, {"asset_table"}, text::quote(world.assetTable->file) + " has not been read"});
    }
    for (std::size_t index = 0; index < world.groupings.size(); ++index) {
        const Grouping& grouping = world.groupings[index];
        const std::string& file = grouping.source.file;
        if (grouping.source.kind != SourceKind::objects || file.empty() ||
            (tables != nullptr && tables->objects.contains(file)) || bakedIndex(world, grouping) != nullptr) {
            continue;
        }
        problems.push_back(
            {Severity::error,
             {"groupings", std::to_string(index), "source", "file"},
             text::quote(file) +
                 (tables != nullptr && world.assetTable && (!tables->baked.empty() || world.assetTable->file == file)
                      ? " was baked for another name, grid, sizes or assets; export the world again"
                      : " has not been read")});
    }
    return problems;
}

} // namespace farfield
