#include "workbench/workbench.h"

#include "common/qt_text.h"
#include "farfield/analysis/analysis.h"
#include "farfield/editing/labels.h"
#include "farfield/editing/structure.h"
#include "farfield/editing/weight.h"
#include "farfield/preview/asset_usage.h"
#include "farfield/scenario/trace.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

/// The profile of that name, or else the one that took its position in a list that kept its length.
std::optional<int> followProfile(const std::string& name, const std::vector<std::string>& before, const World& world) {
    const std::optional<int> same = indexOf(world.profiles, name);
    const auto position = static_cast<int>(std::ranges::find(before, name) - before.begin());
    return same || before.size() != world.profiles.size() ? same : std::optional(position);
}

} // namespace

Workbench::Workbench() {
    connect(&document_, &WorldDocument::started, this, [this] {
        focus_ = {.view = {focus_.view.colourBy, focus_.view.outlines, focus_.view.marks, focus_.view.relief},
                  .guides = focus_.guides};
        const std::vector<Grouping>& groupings = world().groupings;
        groupingIndex_ = static_cast<int>(
            std::find_if(groupings.begin(), groupings.end(), std::mem_fn(&Grouping::hasTerrain)) - groupings.begin());
        groupingIndex_ = groupingIndex_ < std::ssize(groupings) ? groupingIndex_ : 0;
        const std::optional<Grid> grid =
            groupings.empty() ? std::nullopt : gridOf(world(), groupings[groupingIndex_].grid);
        if (grid && !world().players.empty() && limits::allows(world().players.front().position)) {
            focus_.view.layer = grid->layers().clamp(grid->cellAt(world().players.front().position).layer);
        }
        grid_ = grid;
        assetUsage_.reset();
        deleted_.clear();
        preview_.clear();
        setProfile(std::nullopt);
    });
    connect(&document_, &WorldDocument::changed, this, &Workbench::onDocumentChanged);
    connect(&document_.history(), &QUndoStack::indexChanged, &preview_, [this] { preview_.stopPlayers(); });
    connect(&document_.history(), &QUndoStack::indexChanged, this, &Workbench::selectUndeleted);
    connect(&preview_, &QtPreview::changed, this, [this] {
        sized_.reset();
        profiled_.reset();
    });
}

Workbench::~Workbench() = default;

void Workbench::onDocumentChanged() {
    problems_ = validate(world());
    problems_.insert(problems_.begin(), document_.tableProblems().begin(), document_.tableProblems().end());
    sized_.reset();
    profiled_.reset();
    const bool profileDiffers =
        setProfile(profile_ ? followProfile(profile_->name, profileNames_, world()) : std::nullopt);
    // Update the focus first, because the slots of the preview's signals read it.
    Focus next = focus_;
    if (next.scenario && !exists(design(), {ItemKind::scenario, *next.scenario})) {
        next.scenario = focus_.scenario = std::nullopt;
    }
    if (!exists(design(), next.item)) { // select the previous item
        --next.item.listIndex();
        next.item = exists(design(), next.item) && next.item.kind != ItemKind::object ? next.item : Item{};
    }
    if (const std::shared_ptr<const SceneData>& scene = preview_.openedWorld().scene;
        next.object && !next.object->isInline && scene != nullptr &&
        scene->world->tables.get() != world().tables.get()) {
        next.object.reset(); // its row may be another object's now
    }
    if (!next.asset.empty() && !assetsOf(world())->find(next.asset)) { // it was renamed or deleted
        next.asset = next.item.kind == ItemKind::asset ? nameOf(design(), next.item) : "";
    }
    setFocus(std::move(next), true);
    updatePreview();
    if (!document_.isInGesture()) { // such as an undo, or a drag that was cancelled
        preview_.stopPlayers();
    }
    if (profileDiffers) {
        emit profileChanged();
    }
}

void Workbench::updatePreview() {
    if (hasErrors(problems_)) {
        return;
    }
    const Result<Scenario> scenario =
        focus_.scenario && preview_.inScenario() ? runnable(design().scenarios[*focus_.scenario]) : Error{};
    const Scenario* playing = scenario ? &*scenario : nullptr;
    if (profile_) {
        preview_.setWorld(*withProfile(world(), profile_->name), document_.folder(), playing);
    } else {
        preview_.setWorld(world(), document_.folder(), playing);
    }
    const std::optional<Storage> storage = profile_ ? profile_->storage : std::nullopt;
    if (const std::optional<Storage> before = std::exchange(profileStorage_, storage); before != storage) {
        ownStorage_ = before ? ownStorage_ : preview_.liveStorage();
        preview_.setLiveStorage(storage ? storage : ownStorage_);
    }
    preview_.setLiveTick(profile_ ? profile_->tick : std::nullopt);
    setFocus(focus_); // the selected object may be in another cell now
}

const Profile* Workbench::profile() const {
    return profile_ ? &*profile_ : nullptr;
}

void Workbench::chooseProfile(const std::string& name) {
    if (setProfile(name.empty() ? std::nullopt : indexOf(world().profiles, name))) {
        updatePreview();
        emit profileChanged();
        emit focusChanged();
    }
}

bool Workbench::setProfile(std::optional<int> index) {
    profileNames_.clear();
    for (const Profile& each : world().profiles) {
        profileNames_.push_back(each.name);
    }
    const std::optional<Profile> next = index ? std::optional(world().profiles[*index]) : std::nullopt;
    profiled_.reset();
    return std::exchange(profile_, next) != next;
}

const World& Workbench::profiledWorld() const {
    if (!profile_ || hasErrors(problems_)) {
        return worldWithFileSizes();
    }
    if (!profiled_) {
        profiled_ = std::move(*withProfile(worldWithFileSizes(), profile_->name));
    }
    return *profiled_;
}

void Workbench::followObject(Focus& next) const {
    if (next.item.kind == ItemKind::object && next.item != focus_.item) {
        const auto row = static_cast<std::uint32_t>(next.item.part);
        if (!next.object || next.object != ObjectAddress{next.item.index, true, row, next.object->offset}) {
            next.object = {next.item.index, true, row};
        }
    } else if (next.object && next.object == focus_.object && next.cell != focus_.cell) { // another cell was chosen
        next.object.reset();
    } else if (next.object && next.object->isInline && next.item.kind != ItemKind::object) {
        next.object.reset();
        next.cell.reset();
    }
    if (next.item.kind == ItemKind::object && !(next.object && next.object->isInline)) {
        next.item = {};
    }
    const std::shared_ptr<const SceneData> scene = preview_.runningScene();
    if (const std::optional<FoundObject> found =
            next.object && scene != nullptr ? findObject(*scene, *next.object) : std::nullopt) {
        next.cell = found->cell;
        next.span = 0;
    }
}

void Workbench::fitBrush(Focus& next, bool edited) const {
    const bool wasRenamed = edited && !next.paintedRegion.empty() && !indexOf(world().regions, next.paintedRegion);
    if (next.item.kind == ItemKind::region && wasRenamed && next.item == focus_.item) {
        next.paintedRegion = nameOf(design(), next.item);
    }
    if (next.paint == Paint::weight && (!grid_ || !takesPaintedWeight(world().groupings[groupingIndex_]))) {
        next.paint = Paint::figures;
    }
}

const AssetUsage* Workbench::assetUsage() const {
    std::shared_ptr<const PreviewSnapshot> snapshot = preview_.snapshot();
    if (snapshot == nullptr) {
        return nullptr;
    }
    if (assetUsage_ == nullptr) {
        assetUsage_ = std::make_unique<AssetUsage>();
    }
    assetUsage_->update(std::move(snapshot));
    return assetUsage_.get();
}

void Workbench::setFocus(Focus next, bool edited) {
    const std::vector<Grouping>& groupings = world().groupings;
    const int before = groupingIndex_;
    groupingIndex_ =
        indexOf(groupings, next.view.grouping).value_or(groupingIndex_ < std::ssize(groupings) ? groupingIndex_ : 0);
    if (groupings.empty()) {
        grid_.reset();
    } else {
        const Grouping& active = groupings[groupingIndex_];
        if (edited || before != groupingIndex_) {
            grid_ = gridOf(world(), active.grid);
        }
        next.marquee = before == groupingIndex_ ? next.marquee : CellSet();
        next.view.grouping = active.name;
        next.lod = std::clamp(next.lod, 1, std::max(static_cast<int>(active.lods.size()), 1));
        next.view.layer = grid_ && grid_->dimensions() == 3 ? grid_->layers().clamp(next.view.layer) : next.view.layer;
    }
    followObject(next);
    if (next.item != focus_.item && next.others == focus_.others) { // one item was selected in place of several
        next.others.clear();
    }
    std::erase_if(next.others, [&](const Item& other) { return other == next.item || !exists(design(), other); });
    fitBrush(next, edited);
    if (next.cell && next.cell->grouping >= std::ssize(groupings)) {
        next.cell.reset();
    }
    if (!next.cell || next.span > usableSpan(groupings[next.cell->grouping], limits::lods)) { // no LOD has such blocks
        next.span = 0;
    }
    const Focus old = std::exchange(focus_, std::move(next));
    if (old.scenario != focus_.scenario) {
        preview_.leaveScenario();
    }
    if (old != focus_ || edited) {
        emit focusChanged();
    }
}

const World& Workbench::worldWithFileSizes() const {
    const std::shared_ptr<const SceneData>& scene = preview_.openedWorld().scene;
    if (!sized_ && scene != nullptr && !hasErrors(problems_) && hasSource(world(), SourceKind::files)) {
        sized_.emplace(world()).groupings = scene->world->groupings;
    }
    return sized_ ? *sized_ : world();
}

void Workbench::reportError(const Error& error) {
    emit statusMessage(capitalised(withoutKeys(error.message, {}, &design())) + ".");
}

void Workbench::select(const Item& item, std::vector<Item> others) {
    changeFocus([&](Focus& focus) {
        std::erase(others, item);
        focus.others = std::move(others);
        if (std::exchange(focus.item, item).kind == ItemKind::asset) {
            focus.asset.clear();
        }
        if (item.kind == ItemKind::grouping || item.kind == ItemKind::lod) {
            focus.view.grouping = world().groupings[item.index].name;
            focus.lod = item.kind == ItemKind::lod ? item.part + 1 : focus.lod;
        } else if (item.kind == ItemKind::scenario || item.kind == ItemKind::step) {
            focus.scenario = item.index;
        } else if (item.kind == ItemKind::asset) {
            focus.asset = focus.placedAsset = world().assets[item.index].name;
        } else if (item.kind == ItemKind::region) {
            focus.paint = Paint::region;
            focus.paintedRegion = world().regions[item.index].name;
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

std::vector<Item> Workbench::selection() const {
    std::vector<Item> items = focus_.others;
    items.insert(items.begin(), focus_.item);
    return items;
}

void Workbench::remove(const std::vector<Item>& items) {
    const QString name = items.size() == 1 ? tr("Delete %1").arg(toQt(describe(design(), items.front())))
                                           : tr("Delete %1 Items").arg(items.size());
    if (items.size() > 1 || items.front().kind == ItemKind::object) { // or another, perhaps far away, would be selected
        select({});
    }
    if (edit(name, [&items](Design& edited) { return removeItems(edited, items); })) {
        deleted_[historyIndex_ - 1] = {name, items};
    } else {
        select(items.front(), items);
    }
}

void Workbench::selectUndeleted(int historyIndex) {
    const bool wasUndone = std::exchange(historyIndex_, historyIndex) > historyIndex;
    const auto found = deleted_.find(historyIndex);
    const QUndoCommand* step = document_.history().command(historyIndex);
    if (wasUndone && found != deleted_.end() && step != nullptr && step->text() == found->second.first &&
        exists(design(), found->second.second.front())) {
        select(found->second.second.front(), found->second.second);
    }
}

void Workbench::selectCell(const CellAddress& address) {
    changeFocus([&address](Focus& focus) {
        focus.cell = address;
        focus.span = 0;
        focus.object.reset();
    });
    emit cellSelected();
}

void Workbench::selectObject(const ObjectAddress& address) {
    changeFocus([&](Focus& focus) {
        focus.object = address;
        if (const Item item{ItemKind::object, address.grouping, static_cast<int>(address.row)};
            address.isInline && exists(design(), item)) {
            focus.item = item;
        }
    });
    emit cellSelected();
}

double Workbench::routeSpeed() const {
    const Item player = focus_.item.kind == ItemKind::player ? focus_.item : Item{ItemKind::player};
    const double top = exists(design(), player) ? world().players[player.index].topSpeed.value_or(0) : 0;
    return focus_.routeSpeed.value_or(top > 0 ? top : usualTopSpeed);
}

int Workbench::grouping() const {
    return groupingIndex_;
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
    if (!grid_) {
        return std::nullopt;
    }
    PaintTarget target{{ItemKind::grouping, groupingIndex_}, groupingIndex_, focus_.lod, focus_.heavyCell};
    switch (focus_.paint) {
    case Paint::region:
        target.item = {ItemKind::region, indexOf(world().regions, focus_.paintedRegion).value_or(-1)};
        break;
    case Paint::weight:
        target.item.kind = ItemKind::lod;
        target.lod = 1;
        target.weight = focus_.weight;
        break;
    case Paint::figures:
        target.item = {ItemKind::lod, groupingIndex_, focus_.lod - 1};
        break;
    case Paint::content:
    case Paint::disabled:
        target.enables = focus_.paint == Paint::content;
        break;
    }
    return exists(design(), target.item) ? std::optional(target) : std::nullopt;
}

int Workbench::paintedSpan() const {
    return grid_ && focus_.paintsAtOneLod() ? usableSpan(world().groupings[groupingIndex_], focus_.lod) : 1;
}

std::optional<Item> Workbench::actorNamed(const std::string& name) const {
    if (const std::optional<int> player = indexOf(world().players, name)) {
        return Item{ItemKind::player, *player};
    }
    const std::optional<int> keepAlive = indexOf(world().keepAlives, name);
    return keepAlive ? std::optional(Item{ItemKind::keepAlive, *keepAlive}) : std::nullopt;
}

bool Workbench::prepareScenario() {
    if (!focus_.scenario) {
        return false;
    }
    const Result<Scenario> scenario = runnable(design().scenarios[*focus_.scenario]);
    scenario ? preview_.enterScenario(*scenario) : reportError(scenario.error());
    return static_cast<bool>(scenario);
}

bool Workbench::play(const Scenario& scenario) {
    const Result<Scenario> checked = runnable({.scenario = scenario});
    if (!checked) {
        reportError(checked.error());
        return false;
    }
    changeFocus([](Focus& focus) { focus.scenario.reset(); });
    preview_.enterScenario(*checked);
    preview_.setPaused(false);
    return true;
}

void Workbench::addScenario(const Scenario& scenario, const std::string& name) {
    const Item item{ItemKind::scenario, static_cast<int>(design().scenarios.size())};
    const bool added = edit(tr("Keep a Scenario"), [&](Design& design) {
        Status status = insertItem(design, item, {});
        if (status) {
            design.scenarios.back().name = uniqueName(design, item.kind, name + ".yaml");
            design.scenarios.back().scenario = scenario;
        }
        return status;
    });
    if (added) {
        select(item);
    }
}

Result<Scenario> Workbench::runnable(const ScenarioFile& file) const {
    const Result<Scenario> scenario = withTraces(file);
    return scenario && profile_ ? withProfile(*scenario, *profile_) : scenario;
}

Result<Scenario> Workbench::withTraces(const ScenarioFile& file) const {
    if (hasErrors(problems_) || hasErrors(validate(file.scenario, world()))) {
        return Error{"the scenario cannot play until the errors under Problems are mended"};
    }
    Scenario scenario = file.scenario;
    const std::vector<Problem> faults = loadTraces(scenario, document_.fileOf(file).parent_path());
    const auto error = std::ranges::find(faults, Severity::error, &Problem::severity);
    return error == faults.end() ? Result(std::move(scenario)) : Error{error->message};
}

} // namespace farfield
