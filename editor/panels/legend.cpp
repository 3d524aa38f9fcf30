#include "panels/legend.h"

#include "farfield/viewport/visual_language.h"

#include <QHBoxLayout>
#include <QLabel>

namespace farfield {

Legend::Legend(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Legend"));
    // A narrow window cuts the legend short, where otherwise the legend would keep the window wide.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    (new QHBoxLayout(this))->setContentsMargins(10, 5, 10, 5);
}

void Legend::setWorld(const World& world) {
    delete entries_;
    entries_ = new QWidget;
    layout()->addWidget(entries_);
    auto* row = new QHBoxLayout(entries_);
    row->setContentsMargins({});
    row->setSpacing(3);
    const auto add = [&](Mark mark, int lod, const QString& name, const QString& meaning) {
        auto* picture = new QLabel;
        picture->setPixmap(QPixmap::fromImage(markImage(mark, lod, devicePixelRatio())));
        auto* label = new QLabel(name);
        label->setTextFormat(Qt::PlainText);
        for (QLabel* part : {picture, label}) {
            part->setToolTip(meaning);
            row->addWidget(part);
        }
        row->addSpacing(10);
    };

    const auto fewerLods = [](const Grouping& a, const Grouping& b) { return a.lods.size() < b.lods.size(); };
    const Grouping& widest = *std::max_element(world.groupings.begin(), world.groupings.end(), fewerLods);
    for (int lod = 1; lod <= std::ssize(widest.lods); ++lod) {
        const QString name =
            world.groupings.size() == 1 ? QString::fromStdString(widest.lods[lod - 1].name) : QString();
        add(Mark::shown, lod, (tr("LOD %1").arg(lod) + " " + name).trimmed(),
            tr("Cells that show this LOD. LOD 1 is the best."));
    }
    row->addStretch();
    add(Mark::queued, 0, tr("queued"), tr("Waiting for a load slot"));
    add(Mark::loading, 0, tr("loading"), tr("Being read on a worker thread"));
    add(Mark::pooled, 0, tr("pooled"), tr("Not shown, but kept in memory in case a player comes back"));
    add(Mark::marked, 0, tr("marked"), tr("Pooled, but out of every player's reach: the next sweep frees it"));
    add(Mark::held, 0, tr("held"), tr("Nothing uses it, but a keep-alive's margin holds it"));
    add(Mark::failed, 0, tr("failed"), tr("Its load failed three times; Problems says why"));
}

} // namespace farfield
