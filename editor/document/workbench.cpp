#include "document/workbench.h"

#include "analysis/analyst.h"
#include "document/qt_text.h"
#include "farfield/editing/routes.h"
#include "farfield/scenario/trace.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"

namespace farfield {
namespace {

void include(std::optional<Bounds>& bounds, const Bounds& more) {
    Bounds result = bounds.value_or(more);
    for (int axis = 0; axis < 3; ++axis) {
        result.min[axis] = std::min({result.min[axis], more.min[axis], more.max[axis]});
        result.max[axis] = std::max({result.max[axis], more.min[axis], more.max[axis]});
    }
    bounds = limits::allows(result.min) && limits::allows(result.max) ? std::optional(result) : bounds;
}

/// With a few cells' room around it.
Bounds withRoom(Bounds bounds, const Grid& grid) {
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const double room = (dimension == 2 ? 1 : 3) * grid.axis(dimension).smallestCell();
        bounds.min[grid.component(dimension)] -= room;
        bounds.max[grid.component(dimension)] += room;
    }
    return bounds;
}

} // namespace

Workbench::Workbench() {
    connect(&document_, &WorldDocument::started, this, [this] {
        focus_ = {.view = {focus_.view.colourBy, focus_.view.outlines, focus_.view.marks, focus_.view.relief},
                  .guides = focus_.guides};
        const std::vector<Grouping>& groupings = world().groupings;
        groupingPlace_ = static_cast<int>(
            std::find_if(groupings.begin(), groupings.end(), std::mem_fn(&Grouping::hasTerrain)) - groupings.begin());
        groupingPlace_ = groupingPlace_ < std::ssize(groupings) ? groupingPlace_ : 0;
        const std::optional<Grid> grid =
            groupings.empty() ? std::nullopt : gridOf(world(), groupings[groupingPlace_].grid);
        if (grid && !world().players.empty() && limits::allows(world().players.front().position)) {
            focus_.view.layer = grid->layers().clamp(grid->cellAt(world().players.front().position).layer);
        }
        grid_ = grid;
        preview_.clear();
    });
    connect(&document_, &WorldDocument::changed, this, &Workbench::followDocument);
    connect(&preview_, &Preview::changed, this, [this] { sized_.reset(); });
    analyst_ = std::make_unique<Analyst>(*this);
}

Workbench::~Workbench() = default;

void Workbench::followDocument() {
    problems_ = validate(world());
    sized_.reset();
    // The focus first, as the preview's signals reach those who go by it.
    Focus next = focus_;
    if (next.scenario && !exists(design(), {ItemKind::scenario, *next.scenario})) {
        next.scenario = focus_.scenario = std::nullopt;
    }
    if (!exists(design(), next.item)) { // its neighbour takes over
        --next.item.place();
        next.item = exists(design(), next.item) ? next.item : Item{};
    }
    setFocus(std::move(next), true);
    if (!hasErrors(problems_)) {
        const Result<Scenario> scenario =
            focus_.scenario && preview_.inScenario() ? runnable(design().scenarios[*focus_.scenario]) : Error{};
        preview_.setWorld(world(), document_.folder(), scenario ? &*scenario : nullptr);
    }
}

void Workbench::setFocus(Focus next, bool edited) {
    const std::vector<Grouping>& groupings = world().groupings;
    const int before = groupingPlace_;
    groupingPlace_ =
        indexOf(groupings, next.view.grouping).value_or(groupingPlace_ < std::ssize(groupings) ? groupingPlace_ : 0);
    if (groupings.empty()) {
        grid_.reset();
    } else {
        const Grouping& active = groupings[groupingPlace_];
        if (edited || before != groupingPlace_) {
            grid_ = gridOf(world(), active.grid);
        }
        next.marquee = before == groupingPlace_ ? next.marquee : CellSet();
        next.view.grouping = active.name;
        next.lod = std::clamp(next.lod, 1, std::max(static_cast<int>(active.lods.size()), 1));
        next.view.layer = grid_ && grid_->dimensions() == 3 ? grid_->layers().clamp(next.view.layer) : next.view.layer;
    }
    if (next.cell && next.cell->grouping >= std::ssize(groupings)) {
        next.cell.reset();
    }
    const Focus old = std::exchange(focus_, std::move(next));
    if (old.scenario != focus_.scenario) {
        preview_.leaveScenario();
    }
    if (old != focus_ || edited) {
        emit focusChanged();
    }
}

const World& Workbench::sizedWorld() const {
    const std::shared_ptr<const Setting>& setting = preview_.staging().setting;
    const auto ofFiles = [](const Grouping& grouping) { return grouping.source.kind == SourceKind::files; };
    if (!sized_ && setting != nullptr && !hasErrors(problems_) &&
        std::any_of(world().groupings.begin(), world().groupings.end(), ofFiles)) {
        sized_.emplace(world()).groupings = setting->world->groupings;
    }
    return sized_ ? *sized_ : world();
}

void Workbench::refuse(const Error& error) {
    emit said(capitalised(error.message) + ".");
}

void Workbench::select(const Item& item) {
    adjust([&](Focus& focus) {
        focus.item = item;
        if (item.kind == ItemKind::grouping || item.kind == ItemKind::lod) {
            focus.view.grouping = world().groupings[item.index].name;
            focus.lod = item.kind == ItemKind::lod ? item.part + 1 : focus.lod;
        } else if (item.kind == ItemKind::scenario || item.kind == ItemKind::step) {
            focus.scenario = item.index;
        } else if (item.kind == ItemKind::region) {
            const std::vector<RegionCells>& boxes = world().regions[item.index].cells;
            if (!boxes.empty() && std::none_of(boxes.begin(), boxes.end(), [&](const RegionCells& box) {
                    return box.grouping == focus.view.grouping;
                })) {
                focus.view.grouping = boxes.front().grouping;
            }
        }
    });
    emit itemSelected();
}

void Workbench::selectCell(const Place& place) {
    adjust([&place](Focus& focus) { focus.cell = place; });
    emit cellSelected();
}

void Workbench::reveal(const Item& item) {
    std::optional<Bounds> bounds;
    if (item.kind == ItemKind::player || item.kind == ItemKind::keepAlive) {
        const Vec3 position = item.kind == ItemKind::player ? world().players[item.index].position
                                                            : world().keepAlives[item.index].position;
        include(bounds,
                item.kind == ItemKind::player ? Bounds{position, position} : world().keepAlives[item.index].keepBox());
    } else if (item.kind == ItemKind::region) {
        for (const RegionCells& box : world().regions[item.index].cells) {
            if (grid_ && box.grouping == focus_.view.grouping) {
                include(bounds,
                        grid_->bounds(grid_->resolve(box).within({{-limits::index, -limits::index, -limits::index},
                                                                  {limits::index, limits::index, limits::index}})));
            }
        }
    } else if (item.kind == ItemKind::scenario || item.kind == ItemKind::step) {
        for (const RoutePlan& route : routesOf(world(), design().scenarios[item.index].scenario)) {
            for (const Waypoint& waypoint : route.waypoints) {
                include(bounds, {route.start, waypoint.position});
            }
        }
    } else if (grid_ && item.kind != ItemKind::blueprint) {
        include(bounds, grid_->bounds(grid_->all()));
    }
    if (bounds && grid_) {
        emit revealed(withRoom(*bounds, *grid_), true);
    }
}

void Workbench::reveal(const Bounds& area) {
    std::optional<Bounds> bounds;
    include(bounds, area);
    if (bounds && grid_) {
        emit revealed(withRoom(withRoom(*bounds, *grid_), *grid_), true);
    }
}

void Workbench::reveal(const Place& place) {
    const Engine* engine = preview_.engine();
    if (engine != nullptr && place.grouping >= 0 && place.grouping < std::ssize(engine->world().groupings)) {
        const Grid& grid = engine->grid(place.grouping);
        adjust([&](Focus& focus) {
            focus.cell = place;
            focus.view.grouping = engine->world().groupings[place.grouping].name;
            focus.view.layer = grid.dimensions() == 3 ? place.cell.layer : focus.view.layer;
        });
        emit revealed(grid.bounds(place.cell), false);
    }
}

int Workbench::grouping() const {
    return groupingPlace_;
}

std::optional<EndlessCell> Workbench::cellAt(const std::optional<Vec3>& point) const {
    if (!grid_ || !point) {
        return std::nullopt;
    }
    EndlessCell cell = grid_->cellAt(*point);
    cell.layer = grid_->dimensions() == 3 ? focus_.view.layer : 1;
    return cell;
}

std::optional<PaintTarget> Workbench::paintTarget() const {
    Item item = focus_.item;
    if (!grid_ || (item.kind != ItemKind::region && item.kind != ItemKind::grouping && item.kind != ItemKind::lod)) {
        return std::nullopt;
    }
    if (item.kind != ItemKind::region) { // the tool bar's choice counts, as it does for a region
        item = {item.kind, groupingPlace_, item.kind == ItemKind::lod ? focus_.lod - 1 : 0};
    }
    return exists(design(), item) ? std::optional(PaintTarget{item, groupingPlace_, focus_.lod, focus_.heavyCell})
                                  : std::nullopt;
}

std::optional<Item> Workbench::actorNamed(const std::string& name) const {
    if (const std::optional<int> player = indexOf(world().players, name)) {
        return Item{ItemKind::player, *player};
    }
    const std::optional<int> keepAlive = indexOf(world().keepAlives, name);
    return keepAlive ? std::optional(Item{ItemKind::keepAlive, *keepAlive}) : std::nullopt;
}

bool Workbench::cueScenario() {
    if (!focus_.scenario) {
        return false;
    }
    const Result<Scenario> scenario = runnable(design().scenarios[*focus_.scenario]);
    scenario ? preview_.enterScenario(*scenario) : refuse(scenario.error());
    return static_cast<bool>(scenario);
}

bool Workbench::play(const Scenario& scenario) {
    const Result<Scenario> checked = runnable({.scenario = scenario});
    if (!checked) {
        refuse(checked.error());
        return false;
    }
    adjust([](Focus& focus) { focus.scenario.reset(); });
    preview_.enterScenario(*checked);
    preview_.setPaused(false);
    return true;
}

Result<Scenario> Workbench::runnable(const ScenarioFile& file) const {
    if (hasErrors(problems_) || hasErrors(validate(file.scenario, world()))) {
        return Error{"the scenario cannot play until the errors under Problems are mended"};
    }
    Scenario scenario = file.scenario;
    const std::vector<Problem> faults = loadTraces(scenario, document_.fileOf(file).parent_path());
    return faults.empty() ? Result(std::move(scenario)) : Error{faults.front().message};
}

} // namespace farfield
