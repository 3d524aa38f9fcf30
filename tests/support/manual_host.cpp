#include "support/manual_host.h"

#include "farfield/world/text.h"

#include <ostream>
#include <stdexcept>

namespace farfield {

std::ostream& operator<<(std::ostream& out, const EndlessCell& cell) {
    return out << text::cell(cell);
}

} // namespace farfield

namespace farfield::testing {

ManualHost::ManualHost(const World& world) : engine(std::move(*Engine::create(world))) {
    for (const Player& player : world.players) {
        players.push_back(*engine.addPlayer(player));
    }
}

std::vector<std::string> ManualHost::update(Time tick) {
    constexpr std::array names{"load", "cancel", "adopt", "attach", "detach", "pool", "reuse", "free"};
    now += tick;
    const Update result = engine.update(now);
    events.assign(result.events.begin(), result.events.end());
    warnings.insert(warnings.end(), result.warnings.begin(), result.warnings.end());
    std::vector<std::string> log;
    for (const Event& event : events) {
        if (event.kind == EventKind::load || event.kind == EventKind::loadAsset) {
            running.push_back(event);
        }
        if (isAssetEvent(event.kind)) {
            constexpr std::array assetNames{"load", "cancel", "adopt", "free"};
            log.push_back(
                text::join(assetNames.at(static_cast<int>(event.kind) - static_cast<int>(EventKind::loadAsset)), " ",
                           event.asset == removedAsset ? "an old asset" : engine.asset(event.asset).name));
        } else if (event.set) {
            log.push_back(text::join(names.at(static_cast<std::size_t>(event.kind)), " ", event.cell.row, ",",
                                     event.cell.column, " lod ", event.lod));
        }
    }
    return log;
}

void ManualHost::finishAll() {
    for (const Event& load : running) {
        engine.finishLoad(load.set);
    }
    running.clear();
}

void ManualHost::failAll() {
    for (const Event& load : running) {
        engine.failLoad(load.set, "the disk is on fire");
    }
    running.clear();
}

void ManualHost::settle() {
    do {
        finishAll();
        update();
    } while (!engine.statistics().settled());
}

void ManualHost::addUsers(int lod, const CellBlock& cells, int priority) {
    engine.addUsers({0, lod, cells, 1, priority});
}

void ManualHost::removeUsers(int lod, const CellBlock& cells, int priority) {
    engine.removeUsers({0, lod, cells, 1, priority});
}

std::map<EndlessCell, int> ManualHost::shown() const {
    std::map<EndlessCell, int> lods;
    for (const WorldCell& cell : engine.cells()) {
        if (cell.grouping == 0) {
            lods[cell.cell] = cell.shownLod;
        }
    }
    return lods;
}

WorldCell ManualHost::at(const EndlessCell& cell) const {
    if (std::optional<WorldCell> found = engine.cell(0, cell)) {
        return *found;
    }
    throw std::out_of_range(text::cell(cell) + " is not a world cell");
}

std::vector<EndlessCell> ManualHost::cellsOf(EventKind kind) const {
    std::vector<EndlessCell> cells;
    for (const Event& event : events) {
        if (event.kind == kind) {
            cells.push_back(event.cell);
        }
    }
    return cells;
}

} // namespace farfield::testing
