#include "actions.h"
#include "app/main_window.h"
#include "common/qt_text.h"
#include "paint_controls.h"
#include "panels/asset_names.h"
#include "style/controls.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QCompleter>
#include <QLabel>
#include <QListView>
#include <QPainter>

namespace farfield {
namespace {

/// A label that takes the remaining width, and cuts its text short if it must.
class HintLabel : public QLabel {
public:
    QSize sizeHint() const override { return {1, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const QRect room = rect().adjusted(4, 0, 0, 0);
        QPainter(this).drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
    }
};

/// The tools, what they work on, and the line over the views that says what the mouse does.
class ToolControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ToolControls)

public:
    ToolControls(MainWindow& window, QMenu& menu, QToolBar& toolBar, QToolBar& hintBar)
        : QObject(&window),
          window_(window),
          bench_(window.bench()),
          tools_(new QActionGroup(this)),
          hint_(addHint(hintBar)),
          speed_(hintBar, tr("The speed of new waypoints"), tr("Speed "), tr(" m/s"), 1, 99'999),
          layer_(hintBar, tr("The layer that is shown on the map, and painted"), tr("Layer "), "", -1e9, 1e9),
          slice_(new QCheckBox(tr("Slice"))) {
        const std::array<ActionSpec, 11> specs{
            {{"select", tr("&Select"), Qt::Key_V,
              tr("Drag players, triggers and placed objects, and click cells and objects")},
             {"brush", tr("&Brush"), Qt::Key_B, tr("Paint cells")},
             {"box", tr("Bo&x"), Qt::Key_X, tr("Paint a box of cells")},
             {"fill", tr("&Fill"), Qt::Key_G, tr("Paint all the cells that are joined and alike")},
             {"erase", tr("&Erase"), Qt::Key_E, tr("Erase painted cells")},
             {"marquee", tr("Mark &Cells"), Qt::Key_C, tr("Mark cells, to move, copy or delete what is painted there")},
             {"player", tr("Place a &Player"), Qt::Key_P},
             {"keep-alive", tr("Place a &Keep-alive"), Qt::Key_K},
             {"object", tr("Place an Ob&ject"), Qt::Key_J, tr("Place an object of an asset")},
             {"trigger", tr("Place a &Trigger"), Qt::Key_N,
              tr("Drag a box that loads regions while a player is inside")},
             {"route", tr("Draw a &Route"), Qt::Key_R}}};
        for (const ActionSpec& spec : specs) {
            const auto tool = static_cast<Tool>(&spec - specs.data());
            toolBar.addAction(tools_->addAction(addToggle(menu, spec, [this, tool] {
                bench_.changeFocus([tool](Focus& focus) {
                    focus.tool = tool;
                    focus.marquee = tool == Tool::marquee ? focus.marquee : CellSet();
                });
            })));
        }
        grouping_ = addChooser(toolBar, tr("Grouping"), tr("The grouping that is painted and explained"));
        toolBar.addSeparator();
        slice_->setToolTip(tr("Leave out of the viewport what lies above this layer"));
        slice_->setFocusPolicy(Qt::TabFocus);
        sliceAction_ = hintBar.addWidget(slice_);
        addSteppers(menu);
        addAssetChooser(hintBar);
        window.host().setViews([&window] {
            const MapFrame& map = window.map().mapFrame();
            return ViewExtents{window.viewport().camera(), map.visible(), map.upward, map.metresPerPixel};
        });

        connect(grouping_, &QComboBox::textActivated, this, [this](const QString& name) {
            bench_.changeFocus([&](Focus& focus) { focus.view.grouping = name.toStdString(); });
        });
        connect(speed_.box, &QDoubleSpinBox::valueChanged, this,
                [this](double speed) { bench_.changeFocus([speed](Focus& focus) { focus.routeSpeed = speed; }); });
        connect(layer_.box, &QDoubleSpinBox::valueChanged, this, [this](double layer) {
            bench_.changeFocus([layer](Focus& focus) { focus.view.layer = std::llround(layer); });
        });
        connect(slice_, &QCheckBox::clicked, this,
                [this](bool slice) { bench_.changeFocus([slice](Focus& focus) { focus.view.slice = slice; }); });
        connect(&bench_, &Workbench::focusChanged, this, &ToolControls::syncControls);
        connect(&bench_.preview(), &QtPreview::modeChanged, this, &ToolControls::syncControls);
        connect(&window_.viewport(), &Viewport::followedChanged, this, &ToolControls::syncControls);
    }

private:
    static QLabel* addHint(QToolBar& bar) {
        auto* hint = new HintLabel;
        hint->setObjectName("muted");
        hint->setAccessibleName(tr("Hint"));
        hint->setTextFormat(Qt::PlainText);
        hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        hint->setMinimumWidth(1);
        bar.addWidget(hint);
        return hint;
    }

    void addAssetChooser(QToolBar& bar) {
        asset_ = addChooser(bar, tr("Asset"), tr("The asset that is placed"));
        asset_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon); // there can be thousands
        asset_->setMinimumContentsLength(26);
        assetAction_ = bar.actions().back();
        assetNames_ = new AssetNames(this);
        asset_->setModel(assetNames_);
        asset_->setEditable(true);
        asset_->setFocusPolicy(Qt::StrongFocus);
        asset_->setInsertPolicy(QComboBox::NoInsert);
        asset_->setMaxVisibleItems(20);
        asset_->completer()->setCompletionMode(QCompleter::PopupCompletion);
        asset_->completer()->setFilterMode(Qt::MatchContains);
        for (QAbstractItemView* list : {asset_->view(), asset_->completer()->popup()}) {
            list->setTextElideMode(Qt::ElideLeft);
            static_cast<QListView*>(list)->setUniformItemSizes(true);
        }
        connect(asset_, &QComboBox::textActivated, this, [this](const QString& name) {
            bench_.changeFocus([&name](Focus& focus) { focus.placedAsset = name.toStdString(); });
            asset_->clearFocus(); // so that the tools' keys work again
        });
        connect(asset_->lineEdit(), &QLineEdit::editingFinished, this, &ToolControls::syncAsset, Qt::QueuedConnection);
    }

    void syncAsset() {
        const bool places = bench_.focus().tool == Tool::object;
        if (places) {
            assetNames_->follow(bench_.world());
            const QString name = toQt(window_.host().placedAsset());
            asset_->setCurrentIndex(asset_->findText(name));
            asset_->setEditText(name);
        }
        assetAction_->setVisible(places && assetNames_->rowCount() > 0);
    }

    void addSteppers(QMenu& menu) {
        const auto add = [&](const ActionSpec& spec, auto change) {
            addCommand(menu, spec, [this, change] { bench_.changeFocus(change); });
        };
        menu.addSeparator();
        add({"brush-larger", tr("&Larger Brush"), Qt::Key_BracketRight},
            [](Focus& focus) { focus.brushSize = std::min(focus.brushSize + 1, 99); });
        add({"brush-smaller", tr("S&maller Brush"), Qt::Key_BracketLeft},
            [](Focus& focus) { focus.brushSize = std::max(focus.brushSize - 1, 1); });
        add({"layer-up", tr("Layer &Up"), Qt::Key_PageUp}, [](Focus& focus) { ++focus.view.layer; });
        add({"layer-down", tr("Layer &Down"), Qt::Key_PageDown}, [](Focus& focus) { --focus.view.layer; });
        QMenu* lods = menu.addMenu(tr("Paint at L&OD"));
        for (int lod = 1; lod <= 9; ++lod) {
            addCommand(*lods, {QString("lod-%1").arg(lod), tr("LOD %1").arg(lod), Qt::Key_0 + lod},
                       [this, lod] { bench_.changeFocus([lod](Focus& focus) { focus.lod = lod; }); });
        }
    }

    void syncControls() {
        const Focus& focus = bench_.focus();
        const World& world = bench_.world();
        tools_->actions()[static_cast<int>(focus.tool)]->setChecked(true);
        QStringList groupings;
        for (const Grouping& grouping : world.groupings) {
            groupings << toQt(grouping.name);
        }
        setChoices(*grouping_, groupings, bench_.grouping());
        const bool layered = bench_.grid() != nullptr && bench_.grid()->dimensions() == 3;
        speed_.display(focus.tool == Tool::route, bench_.routeSpeed());
        if (const QSignalBlocker quiet(layer_.box); layered) {
            const Axis& layers = bench_.grid()->layers();
            layer_.box->setRange(layers.endless() ? -1e9 : 1,
                                 layers.endless() ? 1e9 : static_cast<double>(layers.count()));
        }
        layer_.display(layered, static_cast<double>(focus.view.layer));
        syncAsset();
        sliceAction_->setVisible(layered);
        slice_->setChecked(focus.view.slice);
        hint_->setText(
            window_.viewport().camera().atEyeLevel && focus.tool == Tool::select
                ? tr("Play a scenario to ride along. Drag to look around; the wheel lifts the eye. Escape goes back.")
                : window_.host().hint());
        hint_->setToolTip(plainTip(hint_->text()));
    }

    MainWindow& window_;
    Workbench& bench_;
    QActionGroup* tools_;
    QComboBox* grouping_ = nullptr;
    QComboBox* asset_ = nullptr;
    QAction* assetAction_ = nullptr;
    AssetNames* assetNames_ = nullptr;
    QLabel* hint_;
    NumberField speed_;
    NumberField layer_;
    QCheckBox* slice_;
    QAction* sliceAction_ = nullptr;
};

} // namespace

void addToolControls(MainWindow& window, QMenu& menu, QToolBar& toolBar, QToolBar& hintBar) {
    addPaintControls(window.bench(), hintBar);
    new ToolControls(window, menu, toolBar, hintBar);
}

} // namespace farfield
