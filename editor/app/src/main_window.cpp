#include "app/main_window.h"

#include "actions.h"
#include "common/qt_text.h"
#include "game_controls.h"
#include "panels/analysis_panel.h"
#include "panels/asset_panel.h"
#include "panels/event_panel.h"
#include "panels/guide_panel.h"
#include "panels/inspector.h"
#include "panels/legend.h"
#include "panels/outline.h"
#include "panels/pool_panel.h"
#include "panels/problem_panel.h"
#include "panels/status_bar.h"
#include "panels/timeline_panel.h"
#include "panels/verdict_panel.h"
#include "panels/why_panel.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPainter>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

namespace farfield {
namespace {

QStringList droppedFiles(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        paths << url.toLocalFile();
    }
    paths.removeAll(QString());
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : liveAnalysis_(bench_),
      liveVerdict_(bench_),
      host_(bench_, liveAnalysis_),
      files_(*this, bench_),
      viewport_(new Viewport(host_)),
      map_(new MapView(bench_, host_)),
      views_(new ViewArea(*viewport_, *map_)),
      legend_(new Legend(bench_, liveAnalysis_,
                         [this] {
                             OnScreen seen;
                             if (views_->mapPlace() != MapPlace::whole) {
                                 viewport_->addOnScreen(seen);
                             }
                             map_->addOnScreen(seen);
                             return seen;
                         })),
      outline_(new Outline(bench_)),
      status_(new StatusBar(bench_, host_)) {
    setAcceptDrops(true);
    setStatusBar(status_);
    auto* hintBar = new QToolBar;
    hintBar->setFixedHeight(fontMetrics().height() + 19); // or each new control on it would move the views
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(hintBar);
    column->addWidget(views_, 1);
    column->addWidget(legend_);
    setCentralWidget(column->parentWidget());
    addPanels();

    QToolBar* toolBar = addBar("tools");
    addToolBarBreak();
    QToolBar* viewBar = addBar("view");
    files_.addTo(*menuBar()->addMenu(tr("&File")));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addEditCommands(*this, *edit, *menuBar()->addMenu(tr("&World")));
    addToolControls(*this, *menuBar()->addMenu(tr("&Tools")), *toolBar, *hintBar);
    addPreviewControls(*this, *menuBar()->addMenu(tr("&Preview")), *toolBar, *hintBar);
    addAnalysisCommands(*this, *menuBar()->addMenu(tr("&Analyse")));
    addCorner(*view);
    addViewCommands(*this, *view, *viewBar, *hintBar);
    addGameControls(bench_, *viewport_, *viewBar);
    QMenu* panels = view->addMenu(tr("Pa&nels"));
    for (const auto& [name, dock] : layouts_.docks()) {
        panels->addAction(dock->toggleViewAction());
    }
    addCommand(*view, {"reset-layout", tr("Reset the La&youts")}, [this] { layouts_.reset(); });
    addHelpCommands(*this, *menuBar()->addMenu(tr("&Help")));
    connectViews();
    layouts_.reset();
}

MainWindow::~MainWindow() {
    // Delete the widgets now, because they refer to members that would be destroyed before them.
    viewport_->cancelGesture();
    map_->cancelGesture();
    for (QObject* source :
         std::initializer_list<QObject*>{&bench_, &bench_.document(), &bench_.document().history(), &bench_.preview(),
                                         &liveAnalysis_, &liveVerdict_, &host_, &layouts_}) {
        source->blockSignals(true);
    }
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

QToolBar* MainWindow::addBar(const QString& name) {
    QToolBar* bar = addToolBar(name);
    bar->setObjectName(name);
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    return bar;
}

QDockWidget* MainWindow::addDock(const QString& name, Panel* panel) {
    QDockWidget* dock = layouts_.add(name, panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::refreshNow);
    panels_.push_back(panel);
    return dock;
}

void MainWindow::addPanels() {
    addDock("outline", outline_);
    QDockWidget* inspector = addDock("inspector", new Inspector(bench_));
    auto* why = new WhyPanel(bench_);
    addDock("why", why);
    connect(why, &WhyPanel::assetChosen, this, [this] { showDock("assets"); });
    connect(addDock("analysis", new AnalysisPanel(bench_, liveAnalysis_)), &QDockWidget::visibilityChanged,
            &liveAnalysis_, &LiveAnalysis::setWatched);
    auto* timeline = new TimelinePanel(bench_);
    addDock("timeline", timeline);
    connect(timeline, &TimelinePanel::scenarioAsked, this, [this] { runCommand("keep-recording"); });
    addDock("assets", new AssetPanel(bench_));
    addDock("pools", new PoolPanel(bench_));
    addDock("events", new EventPanel(bench_));
    addDock("problems", new ProblemPanel(bench_));
    auto* verdict = new VerdictPanel(bench_, liveVerdict_);
    addDock("verdict", verdict);
    connect(verdict, &VerdictPanel::reportAsked, this, [this] { runCommand("save-verdict"); });
    connect(verdict, &VerdictPanel::tuningAsked, this, [this] { runCommand("tune"); });
    auto* guide = new GuidePanel(bench_, liveVerdict_);
    addDock("guide", guide);
    connect(guide, &GuidePanel::commandAsked, this, &MainWindow::runCommand);
    connect(&files_, &FileCommands::worldMade, this, [this] {
        layouts_.choose(Layout::design);
        showDock("guide");
    });
    connect(&bench_, &Workbench::cellSelected, this, [this] { showDock("why"); });
    connect(&bench_, &Workbench::itemSelected, inspector, &QWidget::raise);
}

// What is always in view: the count of problems, the choice of layout, and the verdict.
void MainWindow::addCorner(QMenu& viewMenu) {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(2);
    auto* count = new QToolButton;
    count->setAccessibleName(tr("Count of problems"));
    count->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    count->setFixedWidth(fontMetrics().horizontalAdvance(tr("200 problems")) + 34);
    QSizePolicy keepsItsRoom = count->sizePolicy();
    keepsItsRoom.setRetainSizeWhenHidden(true);
    count->setSizePolicy(keepsItsRoom);
    count->hide();
    row->addWidget(count);
    QDockWidget* problems = layouts_.docks().at("problems");
    connect(count, &QToolButton::clicked, this, [this] { showDock("problems"); });
    connect(static_cast<ProblemPanel*>(problems->widget()), &ProblemPanel::counted, this,
            [this, count, problems, errorsBefore = 0](int errors, int warnings) mutable {
                const int all = errors + warnings;
                problems->setWindowTitle(all > 0 ? tr("Problems (%1)").arg(all) : tr("Problems"));
                count->setText(all == 1 ? tr("1 problem") : tr("%1 problems").arg(all));
                count->setIcon(severityIcon(errors > 0 ? Severity::error : Severity::warning));
                count->setVisible(all > 0);
                if (std::exchange(errorsBefore, errors) < errors) {
                    showDock("problems");
                }
            });
    const auto addLayout = [&](Layout layout, const ActionSpec& spec) {
        QAction* action = addToggle(viewMenu, spec, [this, layout] { layouts_.choose(layout); });
        connect(&layouts_, &DockLayouts::chosen, action,
                [this, action, layout] { action->setChecked(layouts_.current() == layout); });
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        row->addWidget(button);
    };
    addLayout(Layout::design, {"layout-design", tr("Design"), Qt::CTRL | Qt::Key_1, tr("The layout for designing")});
    addLayout(Layout::test, {"layout-test", tr("Te&st"), Qt::CTRL | Qt::Key_2,
                             tr("The layout for testing, with the verdict and the timeline")});
    viewMenu.addSeparator();
    auto* badge = new VerdictBadge(liveVerdict_);
    connect(badge, &VerdictBadge::clicked, this, [this] { showForTesting("verdict"); });
    row->addWidget(badge);
    menuBar()->setCornerWidget(row->parentWidget());
}

void MainWindow::rememberLayout() {
    const QSettings settings;
    remembers_ = true;
    resize(QSize(1600, 900));
    restoreGeometry(settings.value("geometry").toByteArray());
    // A size from a larger screen would put the status bar out of reach. The title bar needs room too.
    if (const QRect room = screen()->availableGeometry().adjusted(0, 40, 0, 0);
        width() > room.width() || height() > room.height()) {
        setGeometry({room.topLeft(), size().boundedTo(room.size())});
        setWindowState(Qt::WindowMaximized);
    }
    layouts_.restore(settings);
    liveVerdict_.setFollowsEdits(settings.value("verdict-follows-edits", true).toBool());
    views_->placeMap(static_cast<MapPlace>(std::clamp(settings.value("map-place").toInt(), 0, 2)));
}

void MainWindow::showForTesting(const QString& dock) {
    layouts_.choose(Layout::test);
    showDock(dock);
}

void MainWindow::runCommand(const QString& id) const {
    findChild<QAction*>(id)->trigger();
}

void MainWindow::connectViews() {
    WorldDocument& document = bench_.document();
    connect(&host_, &ToolHost::changed, viewport_, &Viewport::requestFrame);
    connect(&host_, &ToolHost::changed, legend_, &Legend::markStale);
    connect(viewport_, &Viewport::cameraMoved, legend_, &Legend::markStale);
    connect(map_, &MapView::moved, legend_, &Legend::markStale);
    connect(viewport_, &Viewport::modelsChanged, map_, qOverload<>(&QWidget::update));
    connect(viewport_, &Viewport::warned, this,
            [this](const QString& text) { emit bench_.preview().warned(text, {}); });
    connect(&bench_.preview(), &QtPreview::restarted, viewport_, &Viewport::repeatWarnings, Qt::QueuedConnection);
    connect(&host_, &ToolHost::followAsked, viewport_, &Viewport::follow);
    connect(&document, &WorldDocument::started, this, [this] {
        viewport_->reset();
        map_->reset();
        const std::optional<Grid> grid = bench_.world().groupings.empty()
                                             ? std::nullopt
                                             : gridOf(bench_.world(), bench_.world().groupings.front().grid);
        views_->fitWorld(grid ? grid->columns().length() / grid->rows().length() : 1);
    });
    connect(&document, &WorldDocument::filesChanged, this, [this, &document] {
        const bool needsName = document.path().stem() == "world" && !document.world().name.empty();
        QString title = needsName ? tr("%1 (%2)").arg(toQt(document.world().name), document.title()) : document.title();
        setWindowTitle(title.replace("[*]", "[*][*]") + "[*] - Farfield");
        setWindowModified(document.isModified());
    });
    connect(&bench_, &Workbench::revealed, this, [this](const Bounds& bounds, bool zooms) {
        zooms ? map_->frame(bounds) : map_->keepInView(bounds.centre());
        const std::optional<QPointF> pixel = viewport_->pixelOf(bounds.centre(), bounds.size().y == 0);
        if (zooms) {
            viewport_->frame(bounds);
        } else if (!viewport_->camera().atEyeLevel &&
                   (!pixel || !QRectF(viewport_->rect()).adjusted(30, 30, -30, -30).contains(*pixel))) {
            Camera camera = viewport_->camera();
            camera.target = viewport_->onSurface(bounds.centre());
            viewport_->follow({});
            viewport_->setCamera(camera);
        }
    });
    connect(viewport_, &Viewport::cameraMoved, this, [this] {
        bench_.preview().moveCamera(viewport_->camera().eye());
        if (const Grid* grid = bench_.grid();
            grid != nullptr && grid->dimensions() == 3 && !viewport_->followed().empty()) {
            bench_.changeFocus(
                [&](Focus& focus) { focus.view.layer = grid->cellAt(viewport_->camera().target).layer; });
        }
        if (bench_.preview().camera() || !viewport_->followed().empty()) {
            const Camera& camera = viewport_->camera();
            map_->keepInView(bench_.preview().camera() || camera.atEyeLevel ? camera.eye() : camera.target);
        }
    });
}

void MainWindow::commitInput() {
    viewport_->cancelGesture();
    map_->cancelGesture();
    if (QWidget* field = focusWidget(); field != nullptr && field->inherits("QLineEdit")) {
        field->clearFocus();
    }
}

bool MainWindow::isSettled() const {
    return bench_.preview().isSettled() && !liveAnalysis_.isBusy() && !liveVerdict_.isBusy() && viewport_->isIdle() &&
           map_->isIdle() && status_->isUpToDate() && legend_->isUpToDate() &&
           std::all_of(panels_.begin(), panels_.end(), std::mem_fn(&Panel::isUpToDate));
}

QImage MainWindow::screenshot() {
    QImage image = grab().toImage();
    // The viewport is a window of its own, which grab() leaves out.
    QPainter painter(&image);
    if (const QImage frame = viewport_->isVisible() ? viewport_->grabFrame() : QImage(); !frame.isNull()) {
        painter.drawImage(QRect(viewport_->mapTo(this, QPoint()), viewport_->size()), frame);
    }
    if (QWidget* inset = views_->inset()) {
        painter.drawPixmap(inset->mapTo(this, QPoint()), inset->grab());
    }
    painter.end();
    return image;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.confirmDiscard());
    if (event->isAccepted() && remembers_) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("map-place", static_cast<int>(views_->mapPlace()));
        layouts_.save(settings);
        settings.setValue("verdict-follows-edits", liveVerdict_.followsEdits());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFiles(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Deferred, or a dialog would block the program that dropped the files.
    QTimer::singleShot(0, this, [this, paths = droppedFiles(*event)] { files_.openDropped(paths); });
}

} // namespace farfield
