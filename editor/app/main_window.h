#pragma once

#include "farfield/formats/documents.h"

#include <QMainWindow>
#include <QTimer>

#include <memory>

namespace farfield {

class Legend;
class PoolList;
class Preview;
class ProblemPanel;
class StatusLine;
class Viewport;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Lists the file's faults under Problems. Any error but an unknown key leaves the open world as it is.
    bool open(const QString& path);
    bool openSample();
    /// Of the last file that was opened, or refused.
    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

    Viewport& viewport() const { return *viewport_; }
    /// Null until a world is open.
    Preview* preview() const { return preview_.get(); }
    /// Streaming has settled, and the window shows that.
    bool isSettled() const;
    /// The whole window, with its viewport.
    QImage screenshot();

signals:
    void opened(const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    bool open(Document document);
    void addPanels();
    void addFileActions(QToolBar& toolBar);
    void addViewActions(QToolBar& toolBar);
    void addPreviewAndHelpActions();
    void chooseFile();
    void addProblem(Severity severity, const QString& message);
    void refreshPanels();

    Viewport* viewport_;
    Legend* legend_;
    PoolList* pools_;
    ProblemPanel* problems_;
    StatusLine* status_;
    QDockWidget* poolDock_ = nullptr;
    QDockWidget* problemDock_ = nullptr;

    /// The last file that was asked for, even if it was refused, so that Reload tries it again. Empty for the sample.
    QString path_;
    std::vector<Diagnostic> diagnostics_;
    std::unique_ptr<Preview> preview_;
    /// Panels follow a few times a second, however often the engine updates.
    QTimer panelTimer_;
};

} // namespace farfield
