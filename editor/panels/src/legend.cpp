#include "panels/legend.h"

#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "tools/tool_host.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace farfield {
namespace {

/// The pixels that are kept for the count of entries which do not fit.
constexpr int moreWidth = 30;

} // namespace

Legend::Legend(Workbench& bench, const LiveAnalysis& analysis, std::function<OnScreen()> look)
    : bench_(bench), analysis_(analysis), look_(std::move(look)) {
    setAccessibleName(tr("Legend"));
    QFont smallFont = font();
    smallFont.setPointSizeF(smallFont.pointSizeF() * 0.9);
    setFont(smallFont);
    setFixedHeight(fontMetrics().height() + 8); // or each new entry could move the views
    timer_.setSingleShot(true);
    timer_.setInterval(250);
    connect(&timer_, &QTimer::timeout, this, &Legend::rebuild);
}

void Legend::markStale() {
    if (!timer_.isActive()) {
        timer_.start();
    }
}

QStringList Legend::names() const {
    QStringList result;
    for (const Entry& entry : entries_) {
        result << entry.name + entry.detail;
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
        entries_.push_back({toQt(scale.overBudgetText()), meaning, toQt(HeatScale::overBudget), Mark::shown});
    }
}

/// Only in a level without models, where the boxes' colours are all that tells objects apart.
void Legend::addBoxColours() {
    const World& world = bench_.world();
    const auto hasModel = [](const Asset& asset) { return !asset.model.empty(); };
    const AssetTable* table = world.tables ? world.tables->assets.get() : nullptr;
    if (!hasSource(world, SourceKind::objects) || std::ranges::any_of(world.assets, hasModel) ||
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

void Legend::addSwatches(const OnScreen& seen) {
    const ColourBy colourBy = bench_.focus().view.colourBy;
    const Grid* grid = colourBy == ColourBy::lod ? bench_.grid() : nullptr;
    const Grouping* grouping = grid != nullptr ? &bench_.world().groupings[bench_.grouping()] : nullptr;
    int lod = 0;
    for (const Swatch& swatch : swatchesOf(bench_.world(), colourBy)) {
        Entry entry{swatch.name, {}, swatch.colour, Mark::shown};
        if (++lod; colourBy == ColourBy::lod) {
            entry.name = tr("LOD %1").arg(lod);
            entry.detail = swatch.name.mid(entry.name.size());
            entry.meaning = tr("Cells that show this LOD. LOD 1 is the best.");
        }
        if (const int span = grouping != nullptr && lod <= std::ssize(grouping->lods) ? usableSpan(*grouping, lod) : 1;
            span > 1) {
            entry.detail += tr(" (span %1)").arg(span);
            entry.meaning = tr("Blocks that show this LOD. In %1, each is one set for %2.")
                                .arg(toQt(grouping->name), toQt(spanLabel(*grid, span)));
        }
        if (seen.cellColours.contains(swatch.colour.rgb())) {
            entries_.push_back(std::move(entry));
        }
    }
}

void Legend::addLines(const OnScreen& seen) {
    const World& world = bench_.world();
    const auto add = [&](const std::vector<QColor>& colours, bool dashed, const QString& name, const QString& meaning) {
        const auto colour = std::ranges::find_if(
            colours, [&](const QColor& each) { return seen.lines.contains({each.rgb(), dashed}); });
        if (colour != colours.end()) {
            entries_.push_back({name, meaning, *colour, std::nullopt, dashed});
        }
    };
    const std::vector<QColor> lods{lodColour(1), lodColour(2), lodColour(3), lodColour(4)};
    if (bench_.focus().guides.patterns && !world.players.empty()) {
        add(lods, false, tr("reach"), tr("How far a player asks for the LOD of that colour"));
        const bool hasCones =
            std::ranges::any_of(world.blueprints, [](const Blueprint& each) { return each.view.has_value(); });
        add({Qt::white}, false, hasCones ? tr("key cell, view cone") : tr("key cell"),
            tr("The cell that a player's pattern is centred on") +
                (hasCones ? tr(", and the wedge outside which its rings and ranges are shorter") : ""));
        add({Qt::white}, true, tr("cushion"), tr("The pattern moves only when the player crosses this"));
    }
    add(lods, true, tr("pool reach"), tr("A distance pool keeps the sets that are released within this"));
    add({keptColour()}, false, tr("kept loaded"), tr("A region that is loaded, or the box of a keep-alive"));
    add({keptColour()}, true, tr("margin"), tr("A keep-alive holds the cells that this touches, once they are shown"));
    add({triggerColour(false), triggerColour(true)}, false, tr("trigger"),
        tr("A trigger's box, which lights up while a player is inside. Its margin is dashed."));
    add({weightColour()}, false, tr("heavy"), tr("Cells that take more memory than usual. The deeper, the heavier."));
}

void Legend::addMarks() {
    const auto add = [this](Mark mark, const QString& name, const QString& meaning,
                            const QColor& colour = lodColour(0)) {
        if (marks_.contains(mark)) {
            entries_.push_back({name, meaning, colour, mark});
        }
    };
    add(Mark::failed, tr("failed"), tr("Its load failed three times; Problems says why"));
    add(Mark::degraded, tr("degraded"),
        tr("The hard budget has room only for a worse LOD than is asked for. Striped on the map."), degradedColour());
    add(Mark::refused, tr("refused"), tr("The hard budget has no room for it at all. Cross-hatched on the map."),
        degradedColour());
    add(Mark::preloaded, tr("preloaded"), tr("In memory for a preloaded region, but not shown. Dotted on the map."),
        preloadColour());
    add(Mark::held, tr("held"), tr("Nothing uses it, but a keep-alive's margin holds it"));
    add(Mark::pooled, tr("pooled"), tr("A ghost: not shown, but kept in memory in case a player comes back"));
    add(Mark::marked, tr("marked"),
        tr("A striped ghost: pooled, but out of every player's reach, so the next sweep frees it"));
    add(Mark::queued, tr("queued"), tr("Waiting for a load slot. A mark has the colour of its LOD."));
    add(Mark::loading, tr("loading"), tr("Being read"));
    add(Mark::ready, tr("ready"), tr("Loaded, and waiting for its turn to be shown"));
    add(Mark::cancelled, tr("cancelled"), tr("Still being read, though nothing wants it any more"));
    add(Mark::retrying, tr("retrying"), tr("Its load failed, and is about to be tried again"));
    if (hasSwaps_) {
        entries_.push_back(
            {tr("split or merge"),
             tr("On the map, a framed block is to replace what is shown under it. It is dark while it is "
                "queued, striped while it loads, and filled once it has loaded."),
             slateColour(), std::nullopt, false, Qt::BDiagPattern});
    }
}

void Legend::rebuild() {
    const OnScreen seen = look_();
    if (const Preview& preview = bench_.preview(); preview.isSettled() || preview.isPaused()) {
        marks_.clear();
        hasSwaps_ = false;
    }
    marks_.insert(seen.marks.begin(), seen.marks.end());
    hasSwaps_ = hasSwaps_ || seen.hasSwaps;
    const QStringList before = names();
    entries_.clear();
    addHeatScale();
    addSwatches(seen);
    addLines(seen);
    addMarks();
    addBoxColours();
    if (!seen.objectColours.empty()) {
        const QString meaning = tr("On the map, %1").arg(seen.objectScale);
        entries_.push_back({tr("sparse"), meaning, seen.objectColours.front(), Mark::shown});
        entries_.push_back({tr("dense"), meaning, seen.objectColours.back(), Mark::shown});
    }
    layOut();
    if (before != names()) {
        update();
    }
}

void Legend::layOut() {
    for (const bool details : {true, false}) {
        showsDetails_ = details;
        int left = 8;
        for (Entry& entry : entries_) {
            const int needed = fontMetrics().horizontalAdvance(entry.name + (details ? entry.detail : "")) + 29;
            entry.rect = left + needed <= width() - moreWidth ? QRect(left, 0, needed, height()) : QRect();
            left += needed;
        }
        if (left <= width() - moreWidth) {
            break;
        }
    }
}

bool Legend::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        layOut();
    } else if (const auto* help = dynamic_cast<const QHelpEvent*>(event)) {
        QStringList tips;
        for (const Entry& entry : entries_) {
            if (entry.rect.contains(help->pos()) || (entry.rect.isEmpty() && help->x() > width() - moreWidth)) {
                tips << entry.name + entry.detail + (entry.meaning.isEmpty() ? "" : ": " + entry.meaning);
            }
        }
        QToolTip::showText(help->globalPos(), plainTip(tips.join('\n')), this);
        return true;
    }
    return QWidget::event(event);
}

void Legend::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    int unlisted = 0;
    for (const Entry& entry : entries_) {
        if (entry.rect.isEmpty()) {
            ++unlisted;
            continue;
        }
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
            painter.fillRect(QRect(left - QPoint(0, 1), QSize(17, 4)), inkColour());
            painter.fillRect(QRect(left + QPoint(1, 0), QSize(entry.dashed ? 6 : 15, 2)), entry.colour);
            painter.fillRect(QRect(left + QPoint(10, 0), QSize(6, 2)), entry.colour);
        }
        painter.drawText(entry.rect.adjusted(20, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         entry.name + (showsDetails_ ? entry.detail : ""));
    }
    if (unlisted > 0) {
        painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight, tr("+%1").arg(unlisted));
    }
}

} // namespace farfield
