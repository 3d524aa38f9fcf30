#pragma once

#include "farfield/authoring/export.h"
#include "workbench/workbench.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace farfield {

/// Exports the world as it is in the editor, including unsaved edits.
Result<Export> exportOf(const WorldDocument& document, const ExportRequest& request);

/// Writes that export. It replaces a file of another kind only with `force`, and never one of the document's own.
Status exportToFile(const WorldDocument& document, const ExportRequest& request, bool force = false);

/// Chooses the file and the regions, and shows what would be written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget* parent, const WorldDocument& document, const ExportRequest& start);

    ExportRequest request() const;

private:
    void browse();
    void showPreview();
    void write();

    const WorldDocument& document_;
    std::string profile_;

    QLineEdit* file_;
    QListWidget* regions_;
    QCheckBox* resolved_;
    QPlainTextEdit* preview_;
    QLabel* verdict_;
    QPushButton* export_ = nullptr;
    QTimer previewTimer_;
};

} // namespace farfield
