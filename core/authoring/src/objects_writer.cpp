#include "farfield/authoring/objects_writer.h"

#include "farfield/authoring/paths.h"
#include "farfield/loading/objects_file.h"
#include "farfield/loading/objects_layout.h"
#include "farfield/world/tables.h"

#include <zstd.h>

#include <set>

namespace farfield {
namespace {

bool hasObjectTable(const Grouping& grouping) {
    return grouping.source.kind == SourceKind::objects && !grouping.source.file.empty();
}

class ObjectsBaker {
public:
    ObjectsBaker(const World& world, std::filesystem::path from, std::filesystem::path to)
        : world_(world),
          catalog_(assetsOf(world)),
          own_(catalog_->size() - static_cast<int>(catalog_->listed().size())),
          from_(std::move(from)),
          to_(std::move(to)) {}

    Result<BakedObjects> bake() {
        file_.fixed(baked::Header{});
        for (int asset = 0; asset < own_; ++asset) {
            addAsset(asset);
        }
        entries_.number(std::ranges::count_if(world_.groupings, hasObjectTable));
        for (const Grouping& grouping : world_.groupings) {
            if (const Status added = hasObjectTable(grouping) ? addGrouping(grouping) : Done{}; !added) {
                return added.error();
            }
        }

        baked::Writer index;
        index.number(own_);
        index.number(named_ - own_);
        for (int asset = 0; asset < named_; ++asset) {
            index.text((*catalog_)[asset].name);
        }
        index.bytes += entries_.bytes;
        if (!extracts_.bytes.empty()) {
            index.bytes += extractLists_.bytes;
            file_.bytes += extracts_.bytes;
        }

        baked::Header header{.indexOffset = file_.bytes.size(),
                             .indexSize = index.bytes.size(),
                             .indexChecksum = baked::checksumOf(index.bytes)};
        header.checksum = baked::checksumOf(header);
        std::memcpy(file_.bytes.data(), &header, sizeof(header));
        file_.bytes += index.bytes;
        return BakedObjects{std::move(file_.bytes), baked::checksumText(header.indexChecksum)};
    }

private:
    /// Returns the asset, and makes sure that the file has its name.
    int refer(int asset) {
        named_ = std::max(named_, asset + 1);
        return asset;
    }

    /// Rebasing asks the file system, so it is done once for each folder.
    std::string rebasedModel(const std::string& model) {
        const std::size_t name = model.rfind('/') + 1;
        const auto [folder, added] = folders_.try_emplace(model.substr(0, name));
        if (added) {
            folder->second = rebasedPath(folder->first + "x", from_, to_, AbsolutePaths::makeRelative);
            folder->second.pop_back();
        }
        return folder->second + model.substr(name);
    }

    void addAsset(int index) {
        const Asset& asset = (*catalog_)[index];
        entries_.number(asset.bytes);
        entries_.number((asset.diskBytes ? baked::hasDiskBytes : 0) | (asset.size ? baked::hasSize : 0));
        if (asset.diskBytes) {
            entries_.number(*asset.diskBytes);
        }
        if (asset.size) {
            entries_.fixed(*asset.size);
        }
        entries_.text(asset.model.empty() ? "" : rebasedModel(asset.model));
        const int simpler = catalog_->simplified(index, 1);
        entries_.number(simpler != index ? refer(simpler) + 1 : 0);
        entries_.number(catalog_->needs(index).size());
        for (const int needed : catalog_->needs(index)) {
            entries_.number(refer(needed));
        }
    }

    Status addGrouping(const Grouping& grouping) {
        const GroupingObjects objects(world_, grouping, catalog_);
        const ObjectIndex& index = objects.fromTable();
        entries_.text(grouping.name);
        entries_.fixed(baked::checksumOf(index.layout));
        const std::vector<std::string> columns = columnNames(index);
        entries_.number(columns.size());
        for (const std::string& name : columns) {
            entries_.text(name);
        }
        entries_.number(index.cells.size());
        entries_.number(index.uses.size());
        hashes_.clear();
        for (const GridCell& cell : index.cells) {
            if (Status added = addCell(index, cell); !added) {
                return added;
            }
        }
        return addExtracts(grouping, objects);
    }

    /// Appends a record to `out`, and returns its hash.
    Result<std::uint64_t> addRecord(std::span<const PlacedObject> objects, baked::Writer& out) {
        const std::string bytes = baked::encodeObjects(objects);
        std::string frame(ZSTD_compressBound(bytes.size()), 0);
        const std::size_t size = ZSTD_compressCCtx(context_.get(), frame.data(), frame.size(), bytes.data(),
                                                   bytes.size(), ZSTD_CLEVEL_DEFAULT);
        if (ZSTD_isError(size) != 0) {
            return Error{std::string("cannot compress the objects: ") + ZSTD_getErrorName(size)};
        }
        frame.resize(size);
        const std::uint64_t hash = baked::checksumOf(bytes);
        out.fixed(baked::checksumOf(frame, hash));
        out.bytes += frame;
        return hash;
    }

    Status addExtracts(const Grouping& grouping, const GroupingObjects& objects) {
        std::set<std::uint64_t> keys;
        baked::Writer list;
        for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
            if (grouping.span(lod) == 1) {
                continue;
            }
            for (const GridCell& block : objects.blocks(lod)) {
                const baked::SetCells set(objects.fromTable(), lod, objects.cellsOfSet(lod, block));
                if (!set.wantsExtract() || !keys.insert(set.key(hashes_)).second) {
                    continue;
                }
                if (Status added = addExtract(objects.fromTable(), set, list); !added) {
                    return added;
                }
            }
        }
        extractLists_.number(keys.size());
        extractLists_.bytes += list.bytes;
        return Done{};
    }

    Status addExtract(const ObjectIndex& index, const baked::SetCells& set, baked::Writer& list) {
        std::vector<PlacedObject> kept;
        for (const std::size_t at : set.positions) {
            Result<std::vector<PlacedObject>> all = objectsIn(index, *catalog_, index.cells[at]);
            if (!all) {
                return all.error();
            }
            set.moveKept(*all, kept);
        }
        const std::size_t start = extracts_.bytes.size();
        const Result<std::uint64_t> hash = addRecord(kept, extracts_);
        if (!hash) {
            return hash.error();
        }
        list.fixed(set.key(hashes_));
        list.number(extracts_.bytes.size() - start);
        list.fixed(*hash);
        list.number(kept.size());
        return Done{};
    }

    Status addCell(const ObjectIndex& index, const GridCell& cell) {
        const std::size_t start = file_.bytes.size();
        const Result<std::vector<PlacedObject>> objects = objectsIn(index, *catalog_, cell);
        const Result<std::uint64_t> hash = objects ? addRecord(*objects, file_) : objects.error();
        if (!hash) {
            return hash.error();
        }
        hashes_.push_back(*hash);

        for (const std::int32_t coordinate : {cell.row, cell.column, cell.layer}) {
            entries_.number(coordinate);
        }
        entries_.fixed(*hash);
        entries_.number(file_.bytes.size() - start);
        entries_.number(index.usesIn(cell).size());
        for (const AssetUse& use : index.usesIn(cell)) {
            entries_.number(refer(use.asset));
            entries_.number(use.count);
            entries_.number(use.lods);
        }
        return Done{};
    }

    const World& world_;
    std::shared_ptr<const AssetCatalog> catalog_;
    /// The assets of the table, which the file holds. The listed ones follow them, and stay in the export.
    int own_;
    /// The assets up to the last one that the file refers to.
    int named_ = own_;
    std::filesystem::path from_;
    std::filesystem::path to_;
    std::map<std::string, std::string> folders_;
    std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    baked::Writer file_;
    /// The index after its names.
    baked::Writer entries_;
    /// Of the cells of the grouping that is being added.
    std::vector<std::uint64_t> hashes_;
    /// The records that follow those of all cells, and the end of the index, which lists them.
    baked::Writer extracts_;
    baked::Writer extractLists_;
};

} // namespace

bool needsObjectsFile(const World& world) {
    return world.assetTable || std::ranges::any_of(world.groupings, hasObjectTable);
}

Result<BakedObjects> bakeObjects(const World& world, const std::filesystem::path& from,
                                 const std::filesystem::path& to) {
    if (const std::vector<Problem> unread = unreadTables(world); !unread.empty()) {
        return Error{unread.front().message};
    }
    return ObjectsBaker(world, from, to).bake();
}

} // namespace farfield
