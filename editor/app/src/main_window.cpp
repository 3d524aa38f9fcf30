#include "app/main_window.h"

#include "actions.h"
#include "common/qt_text.h"
#include "panels/analysis_panel.h"
#include "panels/asset_panel.h"
#include "panels/event_panel.h"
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
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QSettings>
#include <QSplitter>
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
      views_(new QSplitter),
      outline_(new Outline(bench_)),
      status_(new StatusBar(bench_, host_)) {
    setAcceptDrops(true);
    setStatusBar(status_);
    auto* hintBar = new QToolBar;
    hintBar->setMinimumHeight(fontMetrics().height() + 18);
    views_->addWidget(viewport_);
    views_->addWidget(map_);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(hintBar);
    column->addWidget(views_, 1);
    column->addWidget(new Legend(bench_, liveAnalysis_));
    setCentralWidget(column->parentWidget());
    addPanels();

    QToolBar* toolBar = addToolBar(tr("Tools"));
    toolBar->setObjectName("tools");
    toolBar->setMovable(false);
    toolBar->setIconSize({18, 18});
    toolBar->toggleViewAction()->setVisible(false);
    files_.addTo(*menuBar()->addMenu(tr("&File")));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addEditCommands(*this, *edit, *menuBar()->addMenu(tr("&World")));
    addToolControls(*this, *menuBar()->addMenu(tr("&Tools")), *toolBar, *hintBar);
    addPreviewControls(*this, *menuBar()->addMenu(tr("&Preview")), *toolBar, *hintBar);
    addAnalysisCommands(*this, *menuBar()->addMenu(tr("&Analyse")));
    addViewCommands(*this, *view, *toolBar);
    QMenu* panels = view->addMenu(tr("Pa&nels"));
    for (const auto& [name, dock] : docks_) {
        panels->addAction(dock->toggleViewAction());
    }
    addToggle(*view, {"map-below", tr("Map &Below the Viewport")}, [this](bool below) { putMapBelow(below); });
    addCommand(*view, {"reset-layout", tr("Reset the La&yout")}, [this] { resetLayout(); });
    addHelp();
    connectViews();
    resetLayout();
}

MainWindow::~MainWindow() {
    // Delete the widgets now, because they refer to members that would be destroyed before them.
    viewport_->cancelGesture();
    map_->cancelGesture();
    for (QObject* source : std::initializer_list<QObject*>{&bench_, &bench_.document(), &bench_.document().history(),
                                                           &bench_.preview(), &liveAnalysis_, &liveVerdict_, &host_}) {
        source->blockSignals(true);
    }
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void MainWindow::addDock(const QString& name, Panel* panel) {
    auto* dock = docks_[name] = new QDockWidget(panel->accessibleName(), this);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::refreshNow);
    panels_.push_back(panel);
}

void MainWindow::addPanels() {
    auto* problems = new ProblemPanel(bench_);
    addDock("outline", outline_);
    addDock("inspector", new Inspector(bench_));
    auto* why = new WhyPanel(bench_);
    addDock("why", why);
    connect(why, &WhyPanel::assetChosen, this, [this] { showDock("assets"); });
    addDock("analysis", new AnalysisPanel(bench_, liveAnalysis_));
    connect(docks_["analysis"], &QDockWidget::visibilityChanged, &liveAnalysis_, &LiveAnalysis::setWatched);
    addDock("timeline", new TimelinePanel(bench_));
    addDock("assets", new AssetPanel(bench_));
    addDock("pools", new PoolPanel(bench_));
    addDock("events", new EventPanel(bench_));
    addDock("problems", problems);
    auto* verdict = new VerdictPanel(bench_, liveVerdict_);
    addDock("verdict", verdict);
    connect(verdict, &VerdictPanel::reportAsked, this, [this] { findChild<QAction*>("save-verdict")->trigger(); });
    auto* badge = new VerdictBadge(liveVerdict_);
    menuBar()->setCornerWidget(badge);
    connect(badge, &VerdictBadge::clicked, this, [this] { showDock("verdict"); });
    connect(problems, &ProblemPanel::counted, this, [this, errorsBefore = 0](int errors, int warnings) mutable {
        docks_["problems"]->setWindowTitle(errors + warnings > 0 ? tr("Problems (%1)").arg(errors + warnings)
                                                                 : tr("Problems"));
        if (std::exchange(errorsBefore, errors) < errors) {
            showDock("problems");
        }
    });
    connect(&bench_, &Workbench::cellSelected, this, [this] { showDock("why"); });
    connect(&bench_, &Workbench::itemSelected, this, [this] { docks_["inspector"]->raise(); });
}

void MainWindow::resetLayout() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const auto stack = [this](Qt::DockWidgetArea area, const QStringList& names) {
        for (const QString& name : names) {
            addDockWidget(area, docks_[name]);
            docks_[name]->show();
            if (name != names.front()) {
                tabifyDockWidget(docks_[names.front()], docks_[name]);
            }
        }
        docks_[names.front()]->raise();
    };
    stack(Qt::LeftDockWidgetArea, {"outline", "assets"});
    stack(Qt::RightDockWidgetArea, {"inspector", "why", "analysis"});
    stack(Qt::BottomDockWidgetArea, {"timeline", "pools", "events", "problems", "verdict"});
    const int digit = fontMetrics().horizontalAdvance('0');
    resizeDocks({docks_["outline"], docks_["inspector"]}, {digit * 32, digit * 38}, Qt::Horizontal);
    resizeDocks({docks_["timeline"]}, {fontMetrics().height() * 12}, Qt::Vertical);
    views_->setSizes({6200, 3800});
}

void MainWindow::putMapBelow(bool below) {
    findChild<QAction*>("map-below")->setChecked(below);
    if (below != (views_->orientation() == Qt::Vertical)) {
        views_->setOrientation(below ? Qt::Vertical : Qt::Horizontal);
        views_->setSizes({6200, 3800});
    }
}

void MainWindow::rememberLayout() {
    const QSettings settings;
    remembers_ = true;
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("docks").toByteArray());
    liveVerdict_.setFollowsEdits(settings.value("verdict-follows-edits", true).toBool());
    const bool below = views_->orientation() == Qt::Vertical;
    views_->restoreState(settings.value("views").toByteArray());
    putMapBelow(below);
}

void MainWindow::showDock(const QString& name) {
    docks_.at(name)->show();
    docks_.at(name)->raise();
}

void MainWindow::connectViews() {
    WorldDocument& document = bench_.document();
    connect(&host_, &ToolHost::changed, viewport_, &Viewport::requestFrame);
    connect(viewport_, &Viewport::modelsChanged, map_, qOverload<>(&QWidget::update));
    connect(viewport_, &Viewport::warned, this,
            [this](const QString& text) { emit bench_.preview().warned(text, {}); });
    connect(&bench_.preview(), &QtPreview::restarted, viewport_, &Viewport::repeatWarnings, Qt::QueuedConnection);
    connect(&host_, &ToolHost::followAsked, viewport_, &Viewport::follow);
    connect(&document, &WorldDocument::started, this, [this] {
        viewport_->reset();
        map_->reset();
        // A long, thin world needs a long, thin map.
        const std::optional<Grid> grid = bench_.world().groupings.empty()
                                             ? std::nullopt
                                             : gridOf(bench_.world(), bench_.world().groupings.front().grid);
        putMapBelow(grid && grid->columns().length() > 3 * grid->rows().length());
    });
    connect(&document, &WorldDocument::filesChanged, this, [this, &document] {
        setWindowTitle(document.title().replace("[*]", "[*][*]") + "[*] - Farfield");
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

void MainWindow::addHelp() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    addCommand(*help, {"controls", tr("&Controls"), QKeySequence::HelpContents}, [this] {
        QMessageBox::information(
            this, tr("Controls"),
            tr("<table cellspacing=6>"
               "<tr><th align=left>Drag a pin<td>Move a player or keep-alive; with Shift, up and down"
               "<tr><th align=left>Click a cell or an object<td>Learn why it is loaded, or not"
               "<tr><th align=left>Drag an object that you placed<td>Move it; by the handle on its ring, turn it"
               "<tr><th align=left>Drag the ground, or middle-drag<td>Pan"
               "<tr><th align=left>Right-drag, or Alt-drag<td>Orbit"
               "<tr><th align=left>Right button with W A S D Q E<td>Fly; Shift is faster"
               "<tr><th align=left>Wheel<td>Zoom to the mouse"
               "<tr><th align=left>Drag a map header<td>Move a row or column; at its edge, resize it"
               "<tr><th align=left>Right-click a map header<td>Insert or delete a row, column or layer"
               "<tr><th align=left>Double-click in the outline<td>Go to it"
               "<tr><th align=left>Escape<td>Cancel a drag</table>"));
    });
    addCommand(*help, {"about", tr("&About Farfield")}, [this] {
        QMessageBox::about(this, tr("About Farfield"),
                           tr("Farfield %1\nDesign how an open world streams, and prove it first.")
                               .arg(QCoreApplication::applicationVersion()));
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
           map_->isIdle() && status_->isUpToDate() &&
           std::all_of(panels_.begin(), panels_.end(), std::mem_fn(&Panel::isUpToDate));
}

QImage MainWindow::screenshot() {
    QImage image = grab().toImage();
    // The viewport is a window of its own, which grab() leaves out.
    if (const QImage frame = viewport_->grabFrame(); !frame.isNull()) {
        QPainter(&image).drawImage(QRect(viewport_->mapTo(this, QPoint()), viewport_->size()), frame);
    }
    return image;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.confirmDiscard());
    if (event->isAccepted() && remembers_) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("docks", saveState());
        settings.setValue("views", views_->saveState());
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
