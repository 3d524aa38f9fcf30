#include "document/autosave.h"

#include "common/qt_text.h"
#include "document/design_files.h"
#include "farfield/authoring/paths.h"
#include "farfield/formats/files.h"
#include "farfield/writing/safe_file.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace farfield {
namespace {

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

QString toBase64(const std::string& bytes) {
    return QString::fromLatin1(QByteArray::fromStdString(bytes).toBase64());
}

std::string fromBase64(const QJsonValue& value) {
    return QByteArray::fromBase64(value.toString().toLatin1()).toStdString();
}

/// A hash of a file's bytes, to detect later that the file has changed.
QString fingerprint(const std::optional<std::string>& bytes) {
    return bytes ? QCryptographicHash::hash(QByteArray::fromStdString(*bytes), QCryptographicHash::Sha256).toHex()
                 : QString();
}

QJsonObject readCopy(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

} // namespace

Autosave::Autosave(WorldDocument& document)
    : document_(document),
      file_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(file_ + ".lock") {
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Autosave::store);
    connect(&document, &WorldDocument::filesChanged, this, [this] {
        if (!timer_.isActive()) {
            timer_.start();
        }
    });
}

Autosave::~Autosave() {
    writer_.waitForDone();
    QFile::remove(file_);
}

void Autosave::store() {
    if (!document_.isModified()) {
        writer_.start([file = file_] { QFile::remove(file); });
        return;
    }
    if (!lock_.isLocked() && recoveryFolder().mkpath(".")) {
        lock_.tryLock();
    }
    const QJsonObject head{{"format", "farfield-recovery/1"},
                           {"title", document_.title()},
                           {"path", toQtPath(document_.path())},
                           {"folder", toQtPath(document_.folder())},
                           {"base", fingerprint(document_.lastSeen(document_.path()))}};
    std::vector<std::pair<ScenarioFile, QString>> edited;
    for (const ScenarioFile& file : document_.design().scenarios) {
        const std::optional<std::string> base = document_.lastSeen(document_.fileOf(file));
        if (!base || document_.hasEdits(document_.fileOf(file))) {
            edited.emplace_back(file, fingerprint(base));
        }
    }
    writer_.start([this, head, edited, design = Design{document_.world(), document_.design().source}] {
        QJsonArray scenarios;
        for (const auto& [file, base] : edited) {
            scenarios.append(
                QJsonObject{{"name", toQt(file.name)}, {"bytes", toBase64(bytesOf(file))}, {"base", base}});
        }
        QJsonObject copy = head;
        copy["world"] = toBase64(bytesOf(design));
        copy["scenarios"] = scenarios;
        if (const Status written = writeAtomically(toPath(file_), QJsonDocument(copy).toJson().toStdString());
            !written) {
            emit failed(tr("Autosave failed in %1: %2").arg(recoveryFolder().path(), toQt(written.error().message)));
        }
    });
}

std::vector<RecoveryFile> Autosave::recoveryFiles() {
    std::vector<RecoveryFile> result;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // the lock is stale only when its process has ended
        if (const QJsonObject copy = lock.tryLock() ? readCopy(file.filePath()) : QJsonObject();
            copy.contains("world")) {
            result.push_back({file.filePath(),
                              copy["path"].toString().isEmpty() ? copy["title"].toString() : copy["path"].toString(),
                              file.lastModified()});
        }
    }
    return result;
}

Result<QStringList> Autosave::recover(const RecoveryFile& recovery) {
    const QJsonObject copy = readCopy(recovery.file);
    Result<Design> work = parseWorld(fromBase64(copy["world"]), toPath(recovery.file));
    if (!work) {
        return work.error();
    }
    const std::filesystem::path path = toPath(copy["path"].toString());
    const Result<Design> saved = loadDesign(path);
    document_.start(saved ? *saved : Design{}, saved ? path : "");
    rebasePaths(work->world, toPath(copy["folder"].toString()), document_.folder());
    // Make the next save back up any file that was changed since the autosave.
    QStringList changed;
    const auto guard = [&](const std::filesystem::path& file, const QJsonValue& base) {
        if (document_.lastSeen(file) && fingerprint(document_.lastSeen(file)) != base.toString()) {
            document_.keepEditorVersion(file);
            changed << toQtPath(file);
        }
    };
    guard(document_.path(), copy["base"]);
    std::vector<std::pair<int, ScenarioFile>> scenarios;
    for (const auto& entry : copy["scenarios"].toArray()) {
        const QJsonObject scenario = entry.toObject();
        const Result<ScenarioFile> file =
            parseScenario(fromBase64(scenario["bytes"]), {}, scenario["name"].toString().toStdString());
        const Result<int> index =
            file && !scenario["base"].toString().isEmpty() ? document_.openScenario(document_.fileOf(*file)) : Error{};
        if (index) {
            document_.claimFile(*file);
            guard(document_.fileOf(*file), scenario["base"]);
        }
        if (file) {
            scenarios.emplace_back(index ? *index : -1, *file);
        }
    }
    std::ignore = document_.edit(tr("Recover"), [&](Design& design) {
        work->scenarios = std::move(design.scenarios);
        design = std::move(*work);
        for (const auto& [index, file] : scenarios) {
            (index >= 0 ? design.scenarios[index] : design.scenarios.emplace_back()) = file;
        }
    });
    // Delete the old autosave only once the new one exists.
    store();
    writer_.waitForDone();
    if (QFile::exists(file_)) {
        QFile::remove(recovery.file);
    }
    return changed;
}

} // namespace farfield
