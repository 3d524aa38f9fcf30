#include "panels/legend.h"

#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "tools/tool_host.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace farfield {

Legend::Legend(Workbench& bench, const LiveAnalysis& analysis) : bench_(bench), analysis_(analysis) {
    setAccessibleName(tr("Legend"));
    QFont smallFont = font();
    smallFont.setPointSizeF(smallFont.pointSizeF() * 0.9);
    setFont(smallFont);
    connect(&bench, &Workbench::focusChanged, this, &Legend::rebuild);
    connect(&analysis, &LiveAnalysis::changed, this, &Legend::rebuild);
    connect(&bench.document(), &WorldDocument::started, this, [this] { sawPreload_ = sawHardBudget_ = false; });
    timer_.setSingleShot(true);
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, &Legend::watchPreview);
    connect(&bench.preview(), &QtPreview::changed, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
}

// The entries then stay, since a legend that changed its height would move the views.
void Legend::watchPreview() {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().snapshot();
    if (snapshot == nullptr) {
        return;
    }
    const bool preloads = !snapshot->preloadedRegions.empty();
    if ((preloads && !sawPreload_) || (snapshot->budget.hard && !sawHardBudget_)) {
        sawPreload_ = sawPreload_ || preloads;
        sawHardBudget_ = sawHardBudget_ || snapshot->budget.hard;
        rebuild();
    }
}

void Legend::addWithheldMarks() {
    const World& world = bench_.world();
    if (sawPreload_ || std::ranges::any_of(world.triggers, [](const Trigger& each) { return !each.preload.empty(); })) {
        entries_.push_back({tr("preloaded"), tr("In memory for a preloaded region, but not shown. Dotted on the map."),
                            preloadColour(), Mark::preloaded});
    }
    if (sawHardBudget_ || world.budget.hard) {
        entries_.push_back({tr("degraded"),
                            tr("The hard budget has room only for a worse LOD than is asked for. Striped on the map."),
                            degradedColour(), Mark::degraded});
        entries_.push_back({tr("refused"), tr("The hard budget has no room for it at all. Cross-hatched on the map."),
                            degradedColour(), Mark::refused});
    }
}

QStringList Legend::names() const {
    QStringList result;
    for (const Entry& entry : entries_) {
        result << entry.name;
    }
    return result;
}

void Legend::addHeatScale() {
    const HeatMap* map = analysis_.mapOf(analysis_.heat());
    if (map == nullptr) {
        return;
    }
    const HeatScale scale(*map);
    const QString meaning = tr("The heat map's scale, from the best place to the worst");
    for (int step = 0; step <= (scale.valueAt(0) == scale.valueAt(1) ? 0 : 4); ++step) {
        const double value = scale.valueAt(step / 4.0);
        entries_.push_back({toQt(scale.format(value)), meaning, toQt(scale.colourOf(value)), Mark::shown});
    }
    if (scale.hasOverBudget()) {
        entries_.push_back({tr("over budget"), meaning, toQt(HeatScale::overBudget), Mark::shown});
    }
}

/// Only in a level without models, where the boxes' colours are all that tells objects apart.
void Legend::addBoxColours() {
    const World& world = bench_.world();
    const auto hasModel = [](const Asset& asset) { return !asset.model.empty(); };
    const AssetTable* table = world.tables ? world.tables->assets.get() : nullptr;
    if (std::ranges::none_of(world.groupings,
                             [](const Grouping& each) { return each.source.kind == SourceKind::objects; }) ||
        std::ranges::any_of(world.assets, hasModel) ||
        (table != nullptr && std::ranges::any_of(table->assets, hasModel))) {
        return;
    }
    const QString meaning = tr("An object without a model is a box, whose colour is guessed from its asset's name");
    for (const auto& [name, example] : {std::pair{tr("plants"), "tree"},
                                        {tr("rocks"), "rock"},
                                        {tr("water"), "water"},
                                        {tr("other objects"), "house"}}) {
        entries_.push_back({name, meaning, assetColour(example), Mark::waypoint});
    }
}

void Legend::addSwatches() {
    const ColourBy colourBy = bench_.focus().view.colourBy;
    const Grid* grid = colourBy == ColourBy::lod ? bench_.grid() : nullptr;
    const Grouping* grouping = grid != nullptr ? &bench_.world().groupings[bench_.grouping()] : nullptr;
    int lod = 0;
    for (const Swatch& swatch : swatchesOf(bench_.world(), colourBy)) {
        Entry entry{swatch.name, colourBy == ColourBy::lod ? tr("Cells that show this LOD. LOD 1 is the best.") : "",
                    swatch.colour, Mark::shown};
        ++lod;
        if (const int span = grouping != nullptr && lod <= std::ssize(grouping->lods) ? usableSpan(*grouping, lod) : 1;
            span > 1) {
            entry.name += tr(" (span %1)").arg(span);
            entry.meaning = plainTip(tr("Blocks that show this LOD. In %1, each is one set for %2.")
                                         .arg(toQt(grouping->name), toQt(spanLabel(*grid, span))));
        }
        entries_.push_back(std::move(entry));
    }
}

void Legend::rebuild() {
    const Focus& focus = bench_.focus();
    const QStringList before = names();
    entries_.clear();
    addHeatScale();
    addSwatches();
    addBoxColours();
    const auto addMark = [&](Mark mark, const QString& name, const QString& meaning) {
        if (focus.view.marks) {
            entries_.push_back({name, meaning, lodColour(0), mark});
        }
    };
    addMark(Mark::queued, tr("queued"), tr("Waiting for a load slot. A mark has the colour of its LOD."));
    addMark(Mark::loading, tr("loading"), tr("Being read"));
    const bool hasSpans = std::ranges::any_of(bench_.world().groupings,
                                              [](const Grouping& grouping) { return grouping.largestSpan() > 1; });
    addMark(Mark::ready, tr("ready"),
            hasSpans ? tr("Loaded, and waiting for the rest of its split, or its turn in the attach budget")
                     : tr("Loaded, and waiting its turn in the attach budget"));
    addMark(Mark::cancelled, tr("cancelled"), tr("Still being read, though nothing wants it any more"));
    addMark(Mark::retrying, tr("retrying"), tr("Its load failed, and is about to be tried again"));
    addMark(Mark::failed, tr("failed"), tr("Its load failed three times; Problems says why"));
    addMark(Mark::held, tr("held"), tr("Nothing uses it, but a keep-alive's margin holds it"));
    addMark(Mark::pooled, tr("pooled"), tr("A ghost: not shown, but kept in memory in case a player comes back"));
    addMark(Mark::marked, tr("marked"),
            tr("A striped ghost: pooled, but out of every player's reach, so the next sweep frees it"));
    if (focus.view.marks) {
        addWithheldMarks();
    }
    if (hasSpans && focus.view.marks) {
        entries_.push_back(
            {tr("split or merge"),
             tr("On the map, a framed block is to replace what is shown under it. It is dark while it is "
                "queued, striped while it loads, and filled once it has loaded."),
             lodColour(0), std::nullopt, false, Qt::BDiagPattern});
    }
    const auto addLine = [this](bool shown, const QColor& colour, bool dashed, const QString& name,
                                const QString& meaning) {
        if (shown) {
            entries_.push_back({name, meaning, colour, std::nullopt, dashed});
        }
    };
    const bool triggers = focus.guides.triggers && !bench_.world().triggers.empty();
    const bool keeps = focus.guides.keepBoxes && !bench_.world().keepAlives.empty();
    addLine(focus.guides.patterns, lodColour(1), false, tr("pattern"), tr("How far a player asks for each LOD"));
    addLine(focus.guides.patterns, Qt::white, false, tr("key cell"),
            tr("The cell that a player's pattern is centred on"));
    addLine(focus.guides.patterns, Qt::white, true, tr("cushion"),
            tr("The pattern moves only when the player crosses this"));
    const auto hasCone = [](const Blueprint& blueprint) { return blueprint.view.has_value(); };
    addLine(focus.guides.patterns && std::ranges::any_of(bench_.world().blueprints, hasCone), Qt::white, false,
            tr("view cone"), tr("The wedge ahead of a player, outside which its rings and ranges are shorter"));
    addLine(focus.guides.poolReach, lodColour(1), true, tr("pool reach"),
            tr("A distance pool keeps the sets that are released within this"));
    addLine(keeps, QColor(255, 150, 120), false, tr("load box"), tr("A keep-alive loads the cells that this touches"));
    addLine(keeps, QColor(255, 150, 120), true, tr("keep box"),
            tr("Cells that this touches stay, once they are shown"));
    addLine(focus.guides.regions && !bench_.world().regions.empty(), QColor(120, 235, 190), false, tr("region"),
            tr("A region that is loaded"));
    addLine(triggers, triggerColour(false), false, tr("trigger"),
            tr("A trigger's box, which lights up while a player is inside. Its margin is dashed."));
    const std::vector<LodGroup> lods =
        bench_.world().groupings.empty() ? std::vector<LodGroup>() : bench_.world().groupings[bench_.grouping()].lods;
    if (std::any_of(lods.begin(), lods.end(), [](const LodGroup& lod) { return !lod.overrides.empty(); })) {
        entries_.push_back(
            {tr("heavy"),
             tr("On the map, cells with an override. Colour by bytes to see their weight in the viewport."), Qt::white,
             std::nullopt, false, Qt::Dense6Pattern});
    }
    layOut();
    if (before != names()) {
        update();
    }
}

void Legend::layOut() {
    const int rowHeight = fontMetrics().height() + 5;
    QPoint corner(8, 3);
    for (Entry& entry : entries_) {
        const int needed = fontMetrics().horizontalAdvance(entry.name) + 29;
        corner = corner.x() > 8 && corner.x() + needed > width() ? QPoint(8, corner.y() + rowHeight) : corner;
        entry.rect = {corner, QSize(needed, rowHeight)};
        corner.rx() += needed;
    }
    setFixedHeight(corner.y() + rowHeight + 3);
}

bool Legend::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        layOut();
    } else if (const auto* help = dynamic_cast<const QHelpEvent*>(event)) {
        const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                        [help](const Entry& item) { return item.rect.contains(help->pos()); });
        QToolTip::showText(help->globalPos(), entry != entries_.end() ? entry->meaning : "", this);
        return true;
    }
    return QWidget::event(event);
}

void Legend::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), backdropColour()); // the views' background, in either palette
    painter.setPen(lodColour(0));
    for (const Entry& entry : entries_) {
        const QPoint left(entry.rect.left(), entry.rect.center().y());
        if (entry.mark) {
            painter.drawImage(left - QPoint(0, 8), markImage(*entry.mark, entry.colour, devicePixelRatio()));
        } else if (entry.pattern != Qt::NoBrush) {
            const QRect square(left + QPoint(3, -5), QSize(12, 12));
            painter.fillRect(square, QBrush(entry.colour, entry.pattern));
            if (entry.pattern == Qt::BDiagPattern) {
                painter.drawRect(square.adjusted(0, 0, -1, -1));
            }
        } else {
            painter.fillRect(QRect(left + QPoint(1, 0), QSize(entry.dashed ? 6 : 15, 2)), entry.colour);
            painter.fillRect(QRect(left + QPoint(10, 0), QSize(6, 2)), entry.colour);
        }
        painter.drawText(entry.rect.adjusted(20, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, entry.name);
    }
}

} // namespace farfield
