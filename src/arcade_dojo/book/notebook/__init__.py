"""What runs in JupyterLab: a lesson's cells, figures and widgets."""
