#pragma once

#include "document/world_document.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace farfield {

/// An autosave left by an editor that was killed.
struct RecoveryFile {
    QString file;
    QString title;
    QDateTime time;
};

/// Writes a modified document to the user's data folder shortly after each edit. Each editor process has its own file.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(WorldDocument& document);
    /// Deletes the autosave, since the user has saved or discarded the work.
    ~Autosave() override;

    /// The autosaves of editors that are no longer running, newest first.
    static std::vector<RecoveryFile> recoveryFiles();
    /// Opens the autosave's world and restores the edits as an undo step. Returns the files that have changed on disk
    /// since.
    Result<QStringList> recover(const RecoveryFile& recovery);
    /// Whether the autosave is up to date.
    bool isIdle() const { return !timer_.isActive() && writer_.activeThreadCount() == 0; }

signals:
    void failed(const QString& message);

private:
    void store();

    WorldDocument& document_;
    QString file_;
    QLockFile lock_;
    QTimer timer_;
    QThreadPool writer_;
};

} // namespace farfield
