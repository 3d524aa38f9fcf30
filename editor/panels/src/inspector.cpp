#include "panels/inspector.h"

#include "cell_size_control.h"
#include "common/qt_text.h"
#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/objects.h"
#include "farfield/editing/routes.h"
#include "farfield/editing/structure.h"
#include "farfield/world/text.h"
#include "panels/asset_names.h"
#include "panels/pattern_picture.h"
#include "panels/property_form.h"
#include "scrolling_column.h"
#include "tools/placing.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace farfield {
namespace {

std::optional<std::string> whyLeftOut(const World& world, const Item& item) {
    return item.kind == ItemKind::object
               ? whyLeftOut(world, item.index, world.groupings[item.index].source.objects[item.part])
               : std::nullopt;
}

QString summaryOfAsset(const World& world, const Asset& asset) {
    const std::shared_ptr<const AssetCatalog> catalog = assetsOf(world);
    const int index = catalog->find(asset.name).value_or(0);
    const std::vector<int> all = catalog->withNeeds(std::span(&index, 1));
    Bytes total = 0;
    for (const int each : all) {
        total += catalog->bytes(each);
    }
    return (all.size() > 1 ? Inspector::tr("%1 with all that it needs. ").arg(toQt(text::bytes(total))) : QString()) +
           Inspector::tr("It is loaded once, however many cells share it.");
}

std::optional<int> missedPlayer(const Workbench& bench, const Item& item) {
    return item.kind == ItemKind::trigger ? playerOffTheGround(bench, bench.world().triggers[item.index])
                                          : std::nullopt;
}

QString summaryOfTrigger(const Workbench& bench, const Trigger& trigger) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    const QStringList inside = snapshot != nullptr ? playersInside(*snapshot, trigger.name) : QStringList();
    QString summary = inside.isEmpty()    ? Inspector::tr("No player is inside.")
                      : inside.size() > 4 ? Inspector::tr("%1 players are inside.").arg(inside.size())
                                          : Inspector::tr("Inside: %1.").arg(inside.join(", "));
    if (const std::optional<int> index = playerOffTheGround(bench, trigger)) {
        const Player& player = bench.world().players[*index];
        summary += Inspector::tr(" %1 starts %2 the box, at a height of %3 m, though its pin is drawn on the ground.")
                       .arg(toQt(player.name),
                            player.position.y < trigger.box.min.y ? Inspector::tr("below") : Inspector::tr("above"),
                            toQt(text::number(player.position.y)));
    }
    const bool idle = trigger.load.empty() && trigger.preload.empty() && trigger.blueprints.empty();
    return summary + (idle ? Inspector::tr(" It does nothing until it has a region or a blueprint.") : "");
}

QString summaryOfSwitch(const World& world, const Switch& chosen) {
    QStringList groupings;
    for (const Grouping& grouping : world.groupings) {
        if (std::ranges::count(grouping.when, chosen.name, &SwitchCondition::name) > 0) {
            groupings << toQt(grouping.name);
        }
    }
    return groupings.isEmpty()
               ? Inspector::tr("No grouping depends on it yet. Select one, and choose its values under When.")
               : Inspector::tr("It turns these on and off: %1.").arg(groupings.join(", "));
}

QString summaryOfScenario(const World& world, const Scenario& scenario) {
    constexpr std::size_t mostRoutes = 6;
    QStringList lines;
    for (const RoutePlan& route : routesOf(world, scenario)) {
        if (route.lengthAndDuration().first > 0 && std::cmp_less(lines.size(), mostRoutes)) {
            lines << Inspector::tr("%1 travels %2.").arg(toQt(route.name), toQt(route.summary()));
        }
    }
    return lines.isEmpty()
               ? Inspector::tr("Its steps are in the outline. The route tool draws them, and Play plays them.")
               : lines.join('\n');
}

/// Keeps the fields that another item has too, and empties those whose values differ.
void keepShared(std::vector<Property>& properties, const std::vector<Property>& others) {
    std::erase_if(properties, [&others](const Property& property) {
        return property.id == "name" || property.id == "id" || property.kind == Property::Kind::table ||
               std::ranges::count(others, property.id, &Property::id) == 0;
    });
    for (Property& property : properties) {
        const Property& other = *std::ranges::find(others, property.id, &Property::id);
        if (property.value != other.value) {
            property.value.clear();
            property.placeholder = "differs";
        }
        keepShared(property.children, other.children);
    }
}

} // namespace

Inspector::Inspector(Workbench& workbench)
    : Panel(workbench, tr("Inspector")),
      assetNames_(new AssetNames(this)),
      title_(new QLabel),
      summary_(new QLabel),
      pattern_(new PatternPicture(workbench)),
      loaded_(new QCheckBox(tr("Loaded in the preview"))),
      preloaded_(new QCheckBox(tr("Preloaded in the preview"))),
      action_(new QPushButton),
      form_(new PropertyForm),
      brush_(new QWidget),
      brushForm_(new PropertyForm) {
    title_->setObjectName("title");
    summary_->setObjectName("muted");
    summary_->setAccessibleName(tr("Summary of the selection"));
    for (QLabel* label : {title_, summary_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setMinimumWidth(1);
    }
    auto* heading = new QLabel(tr("Other figures for some cells"));
    heading->setObjectName("section-title");
    heading->setIndent(0);
    auto* paintButton = new QPushButton(tr("Paint These Figures"));
    auto* brushRows = new QVBoxLayout(brush_);
    brushRows->setContentsMargins({});
    brushForm_->setObjectName("brush");
    for (QWidget* widget : std::initializer_list<QWidget*>{heading, brushForm_, paintButton}) {
        brushRows->addWidget(widget);
    }

    QVBoxLayout* column = addScrollingColumn(*this);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{title_, pattern_, summary_, loaded_, preloaded_, action_, form_, brush_}) {
        column->addWidget(widget);
    }
    column->insertWidget(column->indexOf(form_), new CellSizeControl(bench));
    column->addStretch();

    form_->setAssetNames(assetNames_);
    brushForm_->setAssetNames(assetNames_);
    connect(action_, &QPushButton::clicked, this, &Inspector::act);
    connect(paintButton, &QPushButton::clicked, this, [this] {
        bench.changeFocus([](Focus& focus) {
            focus.tool = Tool::brush;
            focus.paint = Paint::figures;
        });
    });
    connect(loaded_, &QCheckBox::clicked, this, [this](bool loaded) {
        bench.preview().setRegionLoaded(nameOf(bench.design(), bench.focus().item), loaded);
    });
    connect(preloaded_, &QCheckBox::clicked, this, [this](bool preloaded) {
        bench.preview().setRegionState(nameOf(bench.design(), bench.focus().item),
                                       preloaded ? RegionState::preloaded : RegionState::unloaded);
    });
    connect(&bench, &Workbench::focusChanged, this,
            [this] { bench.document().isInGesture() ? markStale() : refreshNow(); });
    connect(&bench.preview(), &QtPreview::changed, this, &Inspector::showState);
}

void Inspector::showState() {
    const Item& item = bench.focus().item;
    const std::shared_ptr<const PreviewSnapshot> snapshot =
        item.kind == ItemKind::region && exists(bench.design(), item) ? bench.preview().presentSnapshot() : nullptr;
    const RegionState state =
        snapshot != nullptr ? snapshot->regionState(nameOf(bench.design(), item)) : RegionState::unloaded;
    loaded_->setChecked(state == RegionState::loaded);
    preloaded_->setChecked(state == RegionState::preloaded);
    if (item.kind == ItemKind::trigger && exists(bench.design(), item) && bench.focus().others.empty()) {
        summary_->setText(summaryOf(item));
    }
}

void Inspector::showAction() {
    const Item& item = bench.focus().item;
    const bool missesPlayer = missedPlayer(bench, item).has_value();
    action_->setText(item.kind == ItemKind::asset ? tr("Place an Object of It")
                     : missesPlayer               ? tr("Put the Player on the Ground")
                                                  : tr("Move to a Grouping That Takes It"));
    action_->setVisible(item.kind == ItemKind::asset || missesPlayer || whyLeftOut(bench.world(), item));
}

void Inspector::act() {
    Item item = bench.focus().item;
    if (item.kind == ItemKind::asset) {
        bench.changeFocus([&](Focus& focus) {
            focus.placedAsset = nameOf(bench.design(), item);
            focus.tool = Tool::object;
        });
    } else if (const std::optional<int> player = missedPlayer(bench, item)) {
        bench.edit(tr("Put on the Ground"), [this, index = *player](Design& design) {
            Vec3& position = design.world.players[index].position;
            position = standingAt(bench, position);
        });
    } else if (item.kind == ItemKind::object &&
               bench.edit(tr("Move to Another Grouping"), [&item](Design& design) -> Status {
                   InlineObject object = design.world.groupings[item.index].source.objects[item.part];
                   object.lineage = {};
                   std::ignore = removeItem(design, item);
                   const Result<Item> placed = placeObject(design, object, item.index);
                   item = placed ? *placed : item;
                   return placed ? Status(Done{}) : placed.error();
               })) {
        bench.select(item);
    }
}

QString Inspector::summaryOf(const Item& item) {
    const World& world = bench.world();
    if (item.kind == ItemKind::asset) {
        return summaryOfAsset(world, world.assets[item.index]);
    }
    if (item.kind == ItemKind::object) {
        const std::optional<std::string> why = whyLeftOut(world, item);
        return why ? tr("It is left out: %1.").arg(toQt(*why))
                   : tr("It is written in the world file, so it can be dragged in either view.");
    }
    if (item.kind == ItemKind::trigger) {
        return summaryOfTrigger(bench, world.triggers[item.index]);
    }
    if (item.kind == ItemKind::worldSwitch) {
        return summaryOfSwitch(world, world.switches[item.index]);
    }
    if (item.kind == ItemKind::profile) {
        return tr("Choose it over the views, and the preview, the analysis and the export follow it.");
    }
    if (item.kind == ItemKind::region) {
        return toQt(weightLabel(bench.worldWithFileSizes(), world.regions[item.index]));
    }
    if (const int span = item.kind == ItemKind::lod ? world.groupings[item.index].span(item.part + 1) : 1; span > 1) {
        return tr("One set covers a block of %1 cells a side. Its figures, and those of the brush, are for the whole "
                  "block.")
            .arg(span);
    }
    if (item.kind == ItemKind::blueprint) {
        return pattern_->display(item.index);
    }
    if (const std::optional<Grid> grid =
            item.kind == ItemKind::grouping ? gridOf(world, world.groupings[item.index].grid) : std::nullopt) {
        return tr("%1 cells over %2 by %3.")
            .arg(toQt(text::number(grid->all().cellCount())), toQt(distanceText(grid->columns().length())),
                 toQt(distanceText(grid->rows().length())));
    }
    if (item.kind == ItemKind::step) {
        return toQt(nameOf(bench.design(), item));
    }
    return item.kind == ItemKind::scenario ? summaryOfScenario(world, bench.design().scenarios[item.index].scenario)
                                           : QString();
}

void Inspector::showFields(const std::vector<Item>& items) {
    constexpr std::size_t mostCompared = 200;
    const Item item = items.front();
    Design copy = bench.design();
    std::vector<Property> properties = propertiesOf(copy, item, bench.grouping());
    for (std::size_t other = 1; other < std::min(items.size(), mostCompared); ++other) {
        keepShared(properties, propertiesOf(copy, items[other], bench.grouping()));
    }
    const auto set = [this, items](const Property& property, const std::string& text) {
        const QString step = property.kind == Property::Kind::table ? tr("Add to %1")
                             : property.kind == Property::Kind::row ? tr("Remove Entry %1")
                                                                    : tr("Set %1");
        refreshNow();
        return bench.document().edit(step.arg(toQt(property.label)), [&](Design& design) {
            Status status = Done{};
            for (auto each = items.begin(); status && each != items.end(); ++each) {
                status = exists(design, *each) ? assignProperty(design, *each, property.id, text, bench.grouping())
                                               : Error{"it is gone"};
            }
            return status;
        });
    };
    form_->setFolder(toQtPath(bench.document().folder()));
    form_->display(QString("%1 %2 %3").arg(static_cast<int>(item.kind)).arg(item.index).arg(item.part), properties,
                   set);
}

void Inspector::refresh() {
    const std::vector<Item> items = bench.selection();
    const Item item = items.front();
    if (std::exchange(shownKind_, item.kind) != item.kind) { // among items of one kind, the same field stays in view
        findChild<QScrollArea*>()->ensureVisible(0, 0);
    }
    const bool isOne = items.size() == 1;
    const bool areAlike = std::ranges::count(items, item.kind, &Item::kind) == std::ssize(items);
    title_->setText(isOne ? capitalised(describe(bench.design(), item)) : tr("%1 items").arg(items.size()));
    summary_->setText(isOne      ? summaryOf(item)
                      : areAlike ? tr("A change here is made to all of them.")
                                 : tr("They are of different kinds, and can be duplicated or deleted together."));
    summary_->setVisible(!summary_->text().isEmpty());
    pattern_->setVisible(isOne && item.kind == ItemKind::blueprint);
    loaded_->setVisible(isOne && item.kind == ItemKind::region);
    preloaded_->setVisible(isOne && item.kind == ItemKind::region);
    brush_->setVisible(isOne && item.kind == ItemKind::lod);
    form_->setVisible(areAlike);
    showState();
    showAction();
    assetNames_->follow(bench.world());
    if (areAlike) {
        showFields(items);
    }
    Override figures = bench.focus().heavyCell;
    std::vector<Property> brush = figuresOf(figures);
    if (!hasAssets(bench.world()) && !figures.assets) {
        std::erase_if(brush, [](const Property& property) { return property.kind == Property::Kind::assets; });
    }
    brushForm_->display({}, brush, [this](const Property& property, const std::string& text) {
        Override changed = bench.focus().heavyCell;
        Status status = checkAssetNames(bench.world(), property, text);
        status = status ? findProperty(figuresOf(changed), property.id)->set(text) : status;
        bench.changeFocus([&changed](Focus& focus) { focus.heavyCell = changed; });
        return status;
    });
}

} // namespace farfield
