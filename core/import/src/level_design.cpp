// Puts a level into a design, whether that is empty, has a terrain, or streams an earlier import of the level.
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/structure.h"
#include "farfield/world/tables.h"
#include "level_parts.h"

namespace farfield {
namespace {

/// More would make the world file slow to open and to edit.
constexpr std::size_t mostListedAssets = 20'000;

class LevelAdder {
public:
    LevelAdder(Design& design, const Level& level, const std::string& tableFolder)
        : design_(design),
          world_(design.world),
          level_(level),
          folder_(pathFromUtf8(tableFolder)),
          objectsFile_(pathOf(objectsFileName)) {}

    Result<std::vector<std::string>> run(std::optional<double> cellSize, std::optional<double> viewDistance) {
        const World before = world_;
        const bool isAgain = !levelGroupings(world_, toUtf8(folder_)).empty();
        Status status = addAssets(isAgain);
        status = status && !isAgain ? addGroupings(cellSize, viewDistance) : status;
        if (!status) {
            return status.error();
        }
        attachTables();
        for (const Problem& problem : validate(world_)) {
            if (problem.severity == Severity::error) {
                return Error{"with this level the world would have an error: " + problem.message};
            }
        }
        if (isAgain) {
            refit(before, cellSize);
        }
        if (isAgain && viewDistance) {
            notes_.emplace_back(
                "the world keeps its LODs, so --view-distance is not used; change them in the editor, or "
                "start afresh with --force");
        }
        return std::move(notes_);
    }

private:
    std::string pathOf(std::string_view name) const {
        return toUtf8((folder_ / pathFromUtf8(name)).lexically_normal());
    }

    bool ownsAssetTable() const {
        return !world_.assetTable ||
               toUtf8(pathFromUtf8(world_.assetTable->file).lexically_normal()) == pathOf(assetsFileName);
    }

    /// Whether the world's needs table is not the one that an import writes.
    bool hasOwnNeeds() const {
        return world_.assetTable && !world_.assetTable->needs.empty() &&
               toUtf8(pathFromUtf8(world_.assetTable->needs).lexically_normal()) != pathOf(needsFileName);
    }

    /// Whether a listed asset is still as the last import of this level listed it.
    bool isFromEarlierImport(const Asset& listed, const AssetCatalog& earlier) const {
        const std::optional<int> found = earlier.find(listed.name);
        if (!found) {
            return false;
        }
        Asset row = earlier[*found];
        row.model = row.model.empty() ? "" : pathOf(row.model);
        row.needs = listed.needs;
        return row == listed;
    }

    Status addAssets(bool isAgain) {
        if (!ownsAssetTable()) {
            return listAssets(isAgain);
        }
        AssetTableFiles& files =
            world_.assetTable ? *world_.assetTable : world_.assetTable.emplace(AssetTableFiles{pathOf(assetsFileName)});
        if (!level_.assets->needs.empty() || (files.needs.empty() && !isAgain)) {
            if (hasOwnNeeds()) {
                notes_.push_back(text::join("the world now takes its needs from ", pathOf(needsFileName),
                                            ", and not from ", files.needs));
            }
            files.needs = pathOf(needsFileName);
        }
        return Done{};
    }

    /// A world has one assets table. If that is another level's, this one's assets go into the world file.
    Status listAssets(bool isAgain) {
        const AssetCatalog own({}, level_.assets);
        if (static_cast<std::size_t>(own.size()) > mostListedAssets) {
            return Error{"the world has an assets table already, and this level has too many assets to list beside it; "
                         "import it as a new world"};
        }
        const std::shared_ptr<const AssetCatalog> known = assetsOf(world_);
        const int firstListed = known->size() - static_cast<int>(world_.assets.size());
        const AssetCatalog earlier({}, level_.earlierAssets);
        std::size_t shared = 0;
        for (int index = 0; index < own.size(); ++index) {
            Asset asset = own[index];
            asset.model = asset.model.empty() ? "" : pathOf(asset.model);
            for (const int need : own.needs(index)) {
                asset.needs.push_back(own[need].name);
            }
            const std::optional<int> found = known->find(asset.name);
            if (!found) {
                world_.assets.push_back(std::move(asset));
            } else if (isAgain && *found >= firstListed && isFromEarlierImport((*known)[*found], earlier)) {
                asset.lineage = world_.assets[*found - firstListed].lineage;
                world_.assets[*found - firstListed] = std::move(asset);
            } else {
                ++shared;
            }
        }
        notes_.emplace_back(
            "the world has an assets table already, so this level's assets are listed in the world file");
        if (shared > 0) {
            notes_.push_back(
                text::join("for ", counted(shared, "name"), " that both have, the world's own asset is used"));
        }
        return Done{};
    }

    Status addGroupings(std::optional<double> cellSize, std::optional<double> viewDistance) {
        Result<Proposal> proposal = proposeGroupings(level_, cellSize, viewDistance);
        if (!proposal) {
            return proposal.error();
        }
        const bool isNew = world_.groupings.empty();
        if (world_.players.empty()) {
            world_.players.push_back(
                {.name = uniqueName(design_, ItemKind::player, "player"), .position = proposal->start});
        } else if (Player& player = world_.players.front();
                   !isAmongObjects(player.position, proposal->blueprints.front())) {
            player.position = proposal->start;
            notes_.push_back(
                text::join(text::quote(player.name), " was far from every object, and now starts among them"));
        }
        for (std::size_t index = 0; index < proposal->groupings.size(); ++index) {
            Grouping& grouping = proposal->groupings[index];
            Blueprint& blueprint = proposal->blueprints[index];
            grouping.name = uniqueName(design_, ItemKind::grouping, grouping.name);
            grouping.source.file = objectsFile_;
            if (grouping.grid.origin == world_.origin) {
                grouping.grid.origin.reset();
            }
            if (world_.endless != EndlessAxes{}) { // its grid has another length than those that repeat
                grouping.grid.endless = EndlessAxes{};
            }
            blueprint.name = uniqueName(design_, ItemKind::blueprint, blueprint.name);
            for (Player& player : world_.players) {
                player.blueprints.push_back({grouping.name, blueprint.name});
            }
            world_.groupings.push_back(std::move(grouping));
            world_.blueprints.push_back(std::move(blueprint));
        }
        for (Player& player : world_.players) { // as they are read from a file
            std::ranges::sort(player.blueprints, {}, &BlueprintChoice::grouping);
        }
        if (isNew) {
            world_.budget = {budgetFor(proposal->memory), 16};
        } else if (std::optional<Bytes>& memory = world_.budget.memory) {
            *memory += budgetFor(proposal->memory);
            notes_.push_back(
                text::join("the memory budget is raised to ", text::bytes(*memory), ", to hold the level too"));
        }
        return Done{};
    }

    bool isAmongObjects(const Vec3& position, const Blueprint& blueprint) const {
        const int component = level_.rowComponent();
        const double range = blueprint.ranges.front().value_or(0);
        for (std::size_t row = 0; row < level_.objects->size(); ++row) {
            if (const Vec3 gap = level_.objects->anchor(row) - position;
                std::abs(gap.x) < range / 2 && std::abs(gap[component]) < range / 2) {
                return true;
            }
        }
        return false;
    }

    void attachTables() {
        const auto tables = std::make_shared<Tables>();
        if (world_.tables != nullptr) {
            tables->assets = world_.tables->assets;
            tables->objects = world_.tables->objects;
        }
        if (ownsAssetTable()) {
            const auto assets = std::make_shared<AssetTable>(*level_.assets);
            for (Asset& asset : assets->assets) {
                asset.model = asset.model.empty() ? "" : pathOf(asset.model);
            }
            if (hasOwnNeeds() && tables->assets != nullptr) {
                assets->needsFile = tables->assets->needsFile;
                assets->names = tables->assets->names;
                assets->needs = tables->assets->needs;
            }
            tables->assets = assets;
        }
        for (const Grouping& grouping : world_.groupings) {
            if (readsTable(grouping, objectsFile_)) {
                tables->objects[grouping.source.file] = level_.objects;
            }
        }
        world_.tables = {tables};
    }

    void refit(const World& before, std::optional<double> cellSize) {
        std::vector<ObjectLayout> layouts;
        for (int index = 0; index < std::ssize(world_.groupings); ++index) {
            if (readsTable(world_.groupings[index], objectsFile_)) {
                refitGrid(before, index);
                layouts.push_back(ObjectLayout::of(world_, world_.groupings[index]));
            }
        }
        std::size_t untaken = 0;
        for (std::size_t row = 0; row < level_.sizes.size(); ++row) {
            const auto takes = [&](const ObjectLayout& layout) {
                return layout.takes(level_.sizes[row], level_.objects->tags[row]);
            };
            untaken += std::ranges::none_of(layouts, takes) ? 1 : 0;
        }
        if (untaken > 0) {
            notes_.push_back(text::join("no grouping takes the size or the tag of ", counted(untaken, "object")));
        }
        if (cellSize && *cellSize != layouts.front().grid.columns.size) {
            notes_.emplace_back("the world keeps its grids, so --cell-size is not used; change them in the editor, or "
                                "start afresh with --force");
        }
    }

    void refitGrid(const World& before, int index) {
        const auto outside = [index](const World& world) {
            return objectsOf(world, world.groupings[index])->fromTable().rowsOutside;
        };
        const std::string name = text::quote(world_.groupings[index].name);
        // A grid that left objects out before was cut short on purpose.
        if (const auto objects = objectsOf(world_, world_.groupings[index]);
            !objects->fromTable().rowsOutside.empty() && outside(before).empty() &&
            growGrid(design_, index, objects->fromTable())) {
            const GridDefinition& grid = world_.groupings[index].grid;
            notes_.push_back(text::join("the grid of ", name, " has grown to ", grid.rows.cellCount(), " rows by ",
                                        grid.columns.cellCount(), " columns, to hold the new objects"));
            if (grid.origin != before.groupings[index].grid.origin) {
                notes_.back() += "; its cells have new numbers, so check any scenario or script that names them";
            }
        }
        if (const std::vector<std::uint32_t> rows = outside(world_); !rows.empty()) {
            const Vec3 first = level_.objects->anchor(rows.front());
            notes_.push_back(text::join("the grid of ", name, " leaves out ", counted(rows.size(), "object"),
                                        "; the first is at x ", first.x, ", ", level_.rowComponent() == 2 ? "z " : "y ",
                                        first[level_.rowComponent()]));
        }
    }

    Design& design_;
    World& world_;
    const Level& level_;
    std::filesystem::path folder_;
    std::string objectsFile_;
    std::vector<std::string> notes_;
};

} // namespace

std::vector<const Grouping*> levelGroupings(const World& world, const std::string& tableFolder) {
    std::vector<const Grouping*> found;
    for (const Grouping& grouping : world.groupings) {
        if (readsTable(grouping, toUtf8(pathFromUtf8(tableFolder) / objectsFileName))) {
            found.push_back(&grouping);
        }
    }
    return found;
}

std::vector<std::string> describeLevel(const Level& level, const World& world, const std::string& tableFolder) {
    const Vec3 extent = level.extent.size();
    std::vector lines{text::join(counted(level.objects->size(), "object"), " over ", std::ceil(extent.x), " by ",
                                 std::ceil(extent[level.rowComponent()]), " m; ",
                                 counted(level.assets->assets.size(), "asset"), " of ", text::bytes(level.assetBytes),
                                 ", each counted once")};
    for (const Grouping* grouping : levelGroupings(world, tableFolder)) {
        const ObjectLayout layout = ObjectLayout::of(world, *grouping);
        std::size_t taken = 0;
        for (std::size_t row = 0; row < level.sizes.size(); ++row) {
            taken += layout.takes(level.sizes[row], level.objects->tags[row]) ? 1 : 0;
        }
        const GridDefinition& grid = grouping->grid;
        lines.push_back(text::join("grouping ", text::quote(grouping->name), ": ", counted(taken, "object"), " in ",
                                   grid.columns.cellCount(), " by ", grid.rows.cellCount(), " cells",
                                   grid.columns.each.empty() ? text::join(" of ", grid.columns.size, " m") : "",
                                   ", with ", counted(grouping->lods.size(), "LOD")));
    }
    return lines;
}

Result<std::vector<std::string>> addLevel(Design& design, const Level& level, const std::string& tableFolder,
                                          std::optional<double> cellSize, std::optional<double> viewDistance) {
    return LevelAdder(design, level, tableFolder).run(cellSize, viewDistance);
}

} // namespace farfield
