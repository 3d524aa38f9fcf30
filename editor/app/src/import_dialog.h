#pragma once

#include "farfield/import/import.h"

#include <QDialog>
#include <QThreadPool>

#include <atomic>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace farfield {

/// Shows heightmaps as they would be read, and imports them. All reading is in the background.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QWidget* parent, const QStringList& files);
    ~ImportDialog() override;

    void accept() override;
    /// Closes the dialog, or during an import cancels the import and stays open.
    void reject() override;

    /// The path of the imported world, once the dialog is accepted.
    const QString& importedWorld() const { return imported_; }

private:
    QLineEdit* addField(const QString& name, const QString& help);
    Result<ImportRequest> request();
    /// Cancels the job that is running, if there is one. `finish` gets the result on this thread.
    template <class Work, class Finish>
    void start(Work work, Finish finish);
    void preview();
    void showPreview(const ImportPreview& preview);
    void reportError(const Error& error);

    std::vector<std::filesystem::path> files_;
    QFormLayout* form_;
    QLabel* picture_;
    QLabel* facts_;
    QLabel* errorLabel_;
    QProgressBar* progress_;
    QPushButton* import_ = nullptr;
    QLineEdit* size_;
    QComboBox* byteOrder_;
    QComboBox* firstRow_;
    QLineEdit* heights_ = nullptr;
    QLineEdit* spacing_ = nullptr;
    QLineEdit* cellSize_ = nullptr;
    QLineEdit* viewDistance_ = nullptr;
    QLineEdit* resolutions_ = nullptr;
    QLineEdit* folder_ = nullptr;

    QString imported_;
    bool importing_ = false;
    std::atomic<int> job_ = 0;
    std::atomic<bool> cancelled_ = false;
    QThreadPool worker_;
};

} // namespace farfield
