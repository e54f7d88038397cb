# Scrapes `nearmiss up --metrics-port 9249`, or `run`. See docs/operations.md.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  # One job for each site. The rules take every job whose name starts with "nearmiss".
  - job_name: nearmiss
    static_configs:
      - targets: ["127.0.0.1:9249"]
