#pragma once

#include "document/autosave.h"

#include <QFileSystemWatcher>
#include <QMessageBox>

namespace farfield {

/// Watches over the user's work: autosaves it, offers back what a kill left, and follows changes from outside.
class FileGuard : public QObject {
    Q_OBJECT

public:
    FileGuard(QWidget& window, WorldDocument& document);

    /// Returns whether something was recovered.
    bool offerRecovery();
    /// Reloads what has changed outside, or asks. False if a save should not go ahead: edits were just replaced, or a
    /// file cannot be read.
    bool checkOutside();
    bool isIdle() const { return autosave_.isIdle(); }

signals:
    void said(const QString& message);

private:
    void watch();
    bool follow(const std::filesystem::path& file);

    QWidget& window_;
    WorldDocument& document_;
    Autosave autosave_;
    QFileSystemWatcher watcher_;
    QTimer soon_;
    bool asking_ = false;
};

/// A question whose texts are shown as they are. Returns the place of the button that was chosen; Escape is the last.
int ask(QWidget& parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
        const QStringList& buttons);

} // namespace farfield
