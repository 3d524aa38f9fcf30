#include "app/main_window.h"

#include "panels/legend.h"
#include "panels/pool_list.h"
#include "panels/problem_panel.h"
#include "panels/status_line.h"
#include "preview/preview.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QToolBar>
#include <QVBoxLayout>

namespace farfield {
namespace {

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

void explain(QAction* action, const QString& purpose) {
    action->setToolTip(QString("%1 (%2)").arg(purpose, action->shortcut().toString(QKeySequence::NativeText)));
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow()
    : viewport_(new Viewport),
      legend_(new Legend),
      pools_(new PoolList),
      problems_(new ProblemPanel),
      status_(new StatusLine) {
    setWindowTitle("Farfield");
    setAcceptDrops(true);
    addPanels();

    QToolBar* toolBar = addToolBar(tr("Tools"));
    toolBar->setMovable(false);
    toolBar->setIconSize({18, 18});
    toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addFileActions(*toolBar);
    addViewActions(*toolBar);
    addPreviewAndHelpActions();
    auto* hint = new QLabel(tr("Drag a player to stream the world.  Right-drag orbits, the wheel zooms."));
    hint->setObjectName("hint");
    hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    hint->setMinimumWidth(1);
    toolBar->addWidget(hint);

    panelTimer_.setSingleShot(true);
    panelTimer_.setInterval(200);
    connect(&panelTimer_, &QTimer::timeout, this, &MainWindow::refreshPanels);
}

MainWindow::~MainWindow() = default;

void MainWindow::addPanels() {
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(viewport_, 1);
    column->addWidget(legend_);
    setCentralWidget(centre);
    setStatusBar(status_);

    const auto addDock = [this](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(title);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        dock->setWidget(panel);
        addDockWidget(area, dock);
        return dock;
    };
    poolDock_ = addDock(tr("Pools"), pools_, Qt::RightDockWidgetArea);
    problemDock_ = addDock(tr("Problems"), problems_, Qt::BottomDockWidgetArea);
    problemDock_->hide();
    resizeDocks({poolDock_}, {fontMetrics().horizontalAdvance('0') * 44}, Qt::Horizontal);
}

void MainWindow::addFileActions(QToolBar& toolBar) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    QAction* choose = menu->addAction(icon("open"), tr("&Open..."), QKeySequence::Open, this, &MainWindow::chooseFile);
    explain(choose, tr("Open a world file"));
    menu->addAction(tr("Open the &Sample"), this, &MainWindow::openSample);
    menu->addAction(tr("&Reload"), QKeySequence::Refresh, this,
                    [this] { return path_.isEmpty() ? openSample() : open(path_); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    toolBar.addAction(choose);
    toolBar.addSeparator();
}

void MainWindow::addViewActions(QToolBar& toolBar) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto add = [&](const QString& picture, const QString& name, Qt::Key key, const QString& purpose) {
        QAction* action = menu->addAction(icon(picture), name, key);
        action->setObjectName(picture);
        explain(action, purpose);
        toolBar.addAction(action);
        return action;
    };
    connect(add("frame", tr("&Frame"), Qt::Key_F, tr("Fit everything that is loaded in the view")), &QAction::triggered,
            viewport_, &Viewport::frameAll);
    connect(
        add("top", tr("&Top View"), Qt::Key_T, tr("Look straight down with north at the top, or back from the south")),
        &QAction::triggered, this, [this] {
            viewport_->resetDirection(viewport_->camera().forward().y > -0.999);
            viewport_->frameAll();
        });
    menu->addSeparator();
    toolBar.addSeparator();

    const std::array toggles{
        add("tint", tr("&LOD Colours"), Qt::Key_L, tr("Tint each cell by the LOD that it shows")),
        add("outlines", tr("&Outlines"), Qt::Key_O, tr("Draw the edges of cells")),
        add("marks", tr("&Marks"), Qt::Key_M, tr("Mark cells that are loading, pooled, held or failed"))};
    for (QAction* toggle : toggles) {
        toggle->setCheckable(true);
        toggle->setChecked(true);
        toggle->setIconVisibleInMenu(false);
        connect(toggle, &QAction::toggled, this, [this, toggles] {
            viewport_->setOptions({toggles[0]->isChecked(), toggles[1]->isChecked(), toggles[2]->isChecked()});
        });
    }
    menu->addSeparator();
    menu->addActions({poolDock_->toggleViewAction(), problemDock_->toggleViewAction()});
}

void MainWindow::addPreviewAndHelpActions() {
    menuBar()->addMenu(tr("&Preview"))->addAction(tr("&Retry Failed Cells"), this, [this] {
        if (preview_ != nullptr) {
            preview_->retryFailed();
        }
    });
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Controls"), QKeySequence::HelpContents, this, [this] {
        QMessageBox::information(this, tr("Controls"),
                                 tr("<table cellspacing=6>"
                                    "<tr><th align=left>Drag a pin<td>Move a player or keep-alive"
                                    "<tr><th align=left>Drag the ground<td>Pan"
                                    "<tr><th align=left>Right-drag, or Alt-drag<td>Orbit"
                                    "<tr><th align=left>Wheel<td>Zoom to the mouse"
                                    "<tr><th align=left>Escape<td>Cancel a drag</table>"));
    });
    help->addAction(tr("&About Farfield"), this, [this] {
        QMessageBox::about(this, tr("About Farfield"),
                           tr("Farfield %1\nDesign how an open world streams, and prove it first.")
                               .arg(QCoreApplication::applicationVersion()));
    });
}

void MainWindow::chooseFile() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Open a World"), path_, tr("Worlds (*.yaml *.yml);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

bool MainWindow::open(const QString& path) {
    path_ = QFileInfo(path).absoluteFilePath();
    if (!open(Document::open(QFile(path).filesystemFileName()))) {
        return false;
    }
    emit opened(path_);
    return true;
}

bool MainWindow::openSample() {
    path_.clear();
    QFile sample(":/projects/highlands/world.yaml");
    if (!sample.open(QIODevice::ReadOnly) || !open(Document::parse(sample.readAll().toStdString(), "sample"))) {
        return false;
    }
    emit opened(path_);
    return true;
}

bool MainWindow::open(Document document) {
    const std::optional<Project> project = openProject(document, {.pictures = true}, UnknownKeys::ignore);
    diagnostics_ = document.diagnostics();
    problems_->clear();
    problemDock_->hide();
    for (const Diagnostic& diagnostic : diagnostics_) {
        addProblem(diagnostic.severity, QString::fromStdString(diagnostic.text()));
    }
    if (!project) {
        status_->showMessage(tr("%1 was not opened; see Problems.").arg(QFileInfo(path_).fileName()));
        return false;
    }

    preview_.reset(); // the viewport follows one at a time
    preview_ = std::make_unique<Preview>(*project, *viewport_);
    connect(preview_.get(), &Preview::warned, this,
            [this](const QString& message) { addProblem(Severity::warning, message); });
    connect(preview_.get(), &Preview::changed, this, [this] {
        if (!panelTimer_.isActive()) {
            panelTimer_.start();
        }
    });
    connect(viewport_, &Viewport::hovered, preview_.get(),
            [this](const std::optional<Vec3>& point) { status_->showPoint(preview_->engine(), point); });

    const QString name = QString::fromStdString(project->world.name);
    setWindowTitle((name.isEmpty() ? QFileInfo(path_).fileName() : name) + " - Farfield");
    status_->clearMessage();
    legend_->setWorld(project->world);
    pools_->setEngine(preview_->engine());
    return true;
}

void MainWindow::addProblem(Severity severity, const QString& message) {
    if (problems_->count() == 0) {
        problemDock_->show();
        resizeDocks({problemDock_}, {fontMetrics().height() * 8}, Qt::Vertical);
    }
    problems_->add(severity, message);
}

void MainWindow::refreshPanels() {
    pools_->refresh(preview_->engine());
    status_->showTotals(preview_->engine());
}

bool MainWindow::isSettled() const {
    return (preview_ == nullptr || preview_->isSettled()) && viewport_->isStill() && !panelTimer_.isActive();
}

QImage MainWindow::screenshot() {
    QImage image = grab().toImage();
    // The viewport is a window of its own, which grab() leaves out.
    if (const QImage frame = viewport_->grabFrame(); !frame.isNull()) {
        QPainter(&image).drawImage(QRect(viewport_->mapTo(this, QPoint()), viewport_->size()), frame);
    }
    return image;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(droppedFile(*event));
}

} // namespace farfield
