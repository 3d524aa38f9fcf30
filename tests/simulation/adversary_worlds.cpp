#include "adversary_worlds.h"

#include "farfield/authoring/rewrite.h"
#include "farfield/simulation/simulation.h"
#include "support/worlds.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

namespace farfield::testing {
namespace {

class WorldMaker {
public:
    explicit WorldMaker(std::uint32_t seed) : dice_(seed) {}

    World make() {
        addProfile();
        addGrid();
        addBudget();
        if (dice_.chance(25)) {
            addAssets();
        }
        world_.players.push_back({.name = "hero", .position = {cell_ / 2, 0, cell_ / 2}});
        addGrouping("land");
        if (dice_.chance(45)) {
            addGrouping("props");
            if (dice_.chance(50)) {
                addSwitch();
            }
        }
        if (dice_.chance(25)) {
            addTrigger();
        }
        return world_;
    }

private:
    void addProfile() {
        const StoragePreset preset =
            dice_.oneOf({StoragePreset::hdd, StoragePreset::sataSsd, StoragePreset::nvme, StoragePreset::network});
        const Storage storage{.preset = preset};
        throughput_ = static_cast<double>(storage.figures().throughput.value_or(1));
        world_.profiles.push_back(
            {.name = "target", .storage = storage, .tick = std::chrono::milliseconds(dice_.whole(33, 100))});
    }

    void addGrid() {
        cell_ = dice_.oneOf({32.0, 64.0, 100.0});
        rows_ = dice_.whole(8, 24);
        columns_ = dice_.whole(8, 24);
        if (dice_.chance(20)) {
            world_.endless.columns = true;
            columns_ -= columns_ % 4; // whole blocks of the largest span
        }
    }

    void addBudget() {
        world_.budget.loads = dice_.oneOf({1, 2, 4, 4, 8});
        if (dice_.chance(20)) {
            world_.budget.attaches = dice_.whole(1, 6);
        }
        if (dice_.chance(20)) {
            world_.budget.releases = dice_.whole(1, 6);
        }
        if (dice_.chance(30)) {
            world_.budget.frameTime = std::chrono::microseconds(dice_.whole(1500, 5000));
        }
    }

    void addAssets() {
        for (int left = dice_.whole(2, 5); left > 0; --left) {
            Asset asset{.name = "asset" + std::to_string(left), .bytes = bytesThatLoadIn(0.02, 0.2)};
            if (!world_.assets.empty() && dice_.chance(30)) {
                asset.needs = {someAsset()};
            }
            world_.assets.push_back(asset);
        }
    }

    void addGrouping(const std::string& name) {
        Grouping grouping{.name = name, .grid = {.rows = {rows_, cell_}, .columns = {columns_, cell_}}};
        const int lods = dice_.whole(1, 3);
        const bool spans = dice_.chance(30);
        for (int index = 0; index < lods; ++index) {
            grouping.lods.push_back(someLod(index));
            if (spans && index > 0) {
                grouping.lods.back().span = 1 << index;
            }
        }
        world_.groupings.push_back(grouping);
        world_.blueprints.push_back(someBlueprint(name + "-view", lods));
        world_.players.front().blueprints.push_back({name, world_.blueprints.back().name});
    }

    LodGroup someLod(int index) {
        LodGroup lod{.bytes = bytesThatLoadIn(0.01, 0.08) >> (2 * index)};
        if (world_.budget.frameTime) {
            lod.attachTime = std::chrono::microseconds(dice_.whole(100, 1200));
            lod.detachTime = std::chrono::microseconds(dice_.whole(0, 400));
        }
        if (!world_.assets.empty() && dice_.chance(40)) {
            lod.assets = {someAsset()};
        }
        if (dice_.chance(15)) {
            lod.pool = {.kind = PoolKind::lru, .capacity = dice_.whole(2, 12)};
        } else if (dice_.chance(12)) {
            lod.pool = {.kind = PoolKind::distance, .distance = dice_.whole(2, 5)};
        }
        for (int left = dice_.whole(0, index == 0 ? 4 : 1); left > 0; --left) {
            Override heavy{someBox()};
            heavy.bytes = lod.bytes.value_or(0) * static_cast<Bytes>(dice_.whole(2, 10));
            if (!world_.assets.empty() && dice_.chance(60)) {
                heavy.assets = std::vector{someAsset()};
            }
            if (world_.budget.frameTime && dice_.chance(40)) {
                heavy.attachTime = lod.attachTime * 2;
            }
            lod.overrides.push_back(heavy);
        }
        return lod;
    }

    Blueprint someBlueprint(const std::string& name, int lods) {
        Blueprint blueprint{.name = name, .shape = dice_.oneOf({Shape::square, Shape::circle})};
        const bool rings = dice_.chance(50);
        double reach = dice_.real(1, 2.3);
        for (int index = 0; index < lods; ++index) {
            if (rings) {
                blueprint.rings.emplace_back(static_cast<int>(reach));
            } else {
                blueprint.ranges.emplace_back(std::round(reach * cell_));
            }
            reach += dice_.real(1, 1.4);
        }
        if (dice_.chance(50)) {
            blueprint.cushion = std::round(dice_.real(0.05, 0.45) * cell_);
        }
        if (dice_.chance(40)) {
            blueprint.lookAhead = std::chrono::milliseconds(dice_.whole(200, 1200));
        }
        if (dice_.chance(20)) {
            blueprint.view = ViewCone{dice_.oneOf({90.0, 120.0, 180.0}), dice_.oneOf({0.3, 0.5, 0.75})};
        }
        return blueprint;
    }

    void addSwitch() {
        world_.switches.push_back({.name = "state", .values = {"whole", "ruined"}});
        world_.groupings.back().when = {{"state", {"ruined"}}};
        if (dice_.chance(50)) {
            world_.groupings.front().when = {{"state", {"whole"}}};
        }
    }

    void addTrigger() {
        RegionCells cells{someBox()};
        cells.grouping = world_.groupings[dice_.below(world_.groupings.size())].name;
        world_.regions.push_back({.name = "inn", .cells = {cells}});
        const Vec3 corner{std::round(dice_.real(0, columns_ - 2) * cell_), -1,
                          std::round(dice_.real(0, rows_ - 2) * cell_)};
        const double side = std::round(dice_.real(0.2, 2) * cell_);
        world_.triggers.push_back({.name = "door",
                                   .box = {corner, corner + Vec3{side, 2, side}},
                                   .margin = dice_.oneOf({0.0, cell_ / 4, cell_}),
                                   .load = {"inn"}});
    }

    CellBox someBox() { return {someRange(rows_), someRange(columns_)}; }

    IndexRange someRange(int count) {
        const int first = dice_.whole(1, count);
        return {first, std::min(count, first + dice_.whole(0, 3))};
    }

    std::string someAsset() { return world_.assets[dice_.below(world_.assets.size())].name; }

    /// Sizes go by the storage, so that every preset is busy at a few cells a second.
    Bytes bytesThatLoadIn(double low, double high) { return static_cast<Bytes>(dice_.real(low, high) * throughput_); }

    Dice dice_;
    World world_;
    double throughput_ = 1;
    double cell_ = 1;
    int rows_ = 1;
    int columns_ = 1;
};

Verdict verdictOn(const World& world) {
    Work work({}, 1);
    const Result<Verdict> verdict = verify(world, {}, {.explains = false, .stopsAtFailure = true}, work);
    if (!verdict) {
        throw std::runtime_error(verdict.error().message);
    }
    return *verdict;
}

/// The lowest speed, to a tenth, at which a diagonal of the grid has holes. At most 6 cells a second.
double speedThatFails(const World& world) {
    const GridDefinition& grid = world.groupings.front().grid;
    const double cell = grid.rows.size;
    const Vec3 corner =
        Vec3{static_cast<double>(grid.columns.count) - 0.5, 0, static_cast<double>(grid.rows.count) - 0.5} * cell;
    double speed = 6 * cell;
    while (speed > 0.5 * cell) {
        const Scenario run{.steps = {steps::Settle{}, steps::Travel{"hero", speed * 0.9, {corner}}, steps::Settle{}}};
        if (std::get<Report>(simulate(world, withProfile(run, world.profiles.front()))).summary.voidTime == Time{0}) {
            break;
        }
        speed *= 0.9;
    }
    return speed;
}

} // namespace

World randomWorld(std::uint32_t seed) {
    // Reading it back throws if it is invalid.
    const std::string text = rewrite("", WorldMaker(seed).make()).bytes;
    return worldFrom(text.substr(text.find('\n', text.find("format:")) + 1));
}

std::optional<PassedWorld> worldNearItsLimits(std::uint32_t seed) {
    World world = randomWorld(seed);
    double speed = 0.85 * speedThatFails(world);
    Dice dice(~seed);
    const int margin = dice.oneOf({1, 3, 10});
    world.budget.hard = dice.chance(20);
    world.players.front().topSpeed = speed;
    Work work({}, 1);
    const Bytes asked = analyse(world, {}, {.player = "hero", .findsPeak = false}, work)->memory.worst.front().bytes;
    // A hard budget only acts when it is short.
    world.budget.memory = asked * (world.budget.hard && dice.chance(50) ? 70 : 100) / 100;

    // Each limit gives way to what the verifier finds, until it first finds nothing.
    for (int call = 0, slowings = 0; call < 30 && slowings < 10; ++call) {
        world.players.front().topSpeed = std::round(speed * 10) / 10;
        Verdict verdict = verdictOn(world);
        if (verdict.passed()) {
            return PassedWorld{std::move(world), std::move(verdict), margin};
        }
        for (const Check& check : verdict.checks) {
            const double value = check.value.value_or(0);
            if (check.kind == CheckKind::holes) {
                speed *= 0.85;
                ++slowings;
            } else if (check.kind == CheckKind::frames) {
                world.budget.frameTime = std::chrono::microseconds(std::llround(value * 1e6));
            } else {
                world.budget.memory = static_cast<Bytes>(
                    std::ceil(world.budget.hard ? 1.15 * static_cast<double>(world.budget.memory.value_or(0))
                                                : value * (100 + margin) / 100));
            }
        }
    }
    return std::nullopt;
}

const Check& checkOf(const Verdict& verdict, CheckKind kind) {
    const auto found = std::ranges::find(verdict.checks, kind, &Check::kind);
    if (found == verdict.checks.end()) {
        throw std::runtime_error("the verdict has no check of " + std::string(nameOf(kind)));
    }
    return *found;
}

std::string featuresOf(const World& world) {
    std::set<std::string> words;
    const auto note = [&](bool used, const char* word) {
        if (used) {
            words.insert(word);
        }
    };
    for (const Grouping& grouping : world.groupings) {
        note(grouping.lods.size() > 1, "lods");
        note(grouping.largestSpan() > 1, "spans");
        for (const LodGroup& lod : grouping.lods) {
            note(lod.pool.kind == PoolKind::lru, "lru-pool");
            note(lod.pool.kind == PoolKind::distance, "distance-pool");
        }
    }
    for (const Blueprint& blueprint : world.blueprints) {
        note(!blueprint.rings.empty(), "rings");
        note(!blueprint.ranges.empty(), "ranges");
        note(blueprint.cushion > 0, "cushion");
        note(blueprint.lookAhead > Time{0}, "look-ahead");
        note(blueprint.view.has_value(), "view");
    }
    note(world.groupings.size() > 1, "groupings");
    note(!world.assets.empty(), "assets");
    note(world.endless.columns, "endless");
    note(!world.triggers.empty(), "trigger");
    note(!world.switches.empty(), "switch");
    note(world.budget.hard, "hard");
    note(world.budget.frameTime.has_value(), "frame-time");
    note(world.budget.attaches.has_value(), "attaches");
    note(world.budget.releases.has_value(), "releases");

    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : " ") + word;
    }
    return text;
}

} // namespace farfield::testing
