# Run by `promtool test rules`.
rule_files: [../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'hanoi_requests_total{command="/hanoi check", outcome="too late"}', values: "0x5 8x10" }
      - { series: hanoi_posts_waiting, values: "0x5 NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN" }
    alert_rule_test:
      - { eval_time: 4m, alertname: HanoiMembersGoUnanswered, exp_alerts: [] }
      - eval_time: 7m
        alertname: HanoiMembersGoUnanswered
        exp_alerts: [{ exp_annotations: { summary: Members go unanswered. } }]
      - { eval_time: 4m, alertname: HanoiDatabaseAway, exp_alerts: [] }
      - eval_time: 13m
        alertname: HanoiDatabaseAway
        exp_alerts: [{ exp_annotations: { summary: "The bot is not connected, or its database is not answering." } }]
  - interval: 1m
    input_series:
      - { series: hanoi_healthy, values: "1x5 0x10" }
      - { series: 'hanoi_requests_total{command="/hanoi review", outcome="failed"}', values: "0x3 1x3 2x10" }
      - { series: 'hanoi_requests_total{command="/hanoi review", outcome="ok"}', values: "0x18" }
      - { series: 'hanoi_requests_total{command="/hanoi moves", outcome="failed"}', values: "0x3 1x3 2x10" }
      - { series: 'hanoi_requests_total{command="/hanoi moves", outcome="ok"}', values: "0+5x18" }
    alert_rule_test:
      - { eval_time: 8m, alertname: HanoiBotUnhealthy, exp_alerts: [] }
      - eval_time: 12m
        alertname: HanoiBotUnhealthy
        exp_alerts:
          - exp_annotations: { summary: "The gateway, the database, the workers or the publisher is down. See /healthz." }
      - { eval_time: 6m, alertname: HanoiCommandFailing, exp_alerts: [] }
      - eval_time: 12m
        alertname: HanoiCommandFailing
        exp_alerts:
          - exp_labels: { command: /hanoi review }
            exp_annotations: { summary: "/hanoi review has failed more than once in the last hour, and never worked." }
  - interval: 1m
    input_series:
      - { series: 'up{job="hanoi-bot"}', values: "1x5 0x10" }
      - { series: hanoi_oldest_post_age_seconds, values: "0+200x15" }
      - { series: hanoi_answers_set_aside, values: "0x5 1x10" }
    alert_rule_test:
      - { eval_time: 4m, alertname: HanoiAnswerSetAside, exp_alerts: [] }
      - eval_time: 7m
        alertname: HanoiAnswerSetAside
        exp_alerts: [{ exp_annotations: { summary: "An answer could not be marked, and does not count yet. See the log." } }]
      - { eval_time: 8m, alertname: HanoiBotDown, exp_alerts: [] }
      - eval_time: 12m
        alertname: HanoiBotDown
        exp_alerts: [{ exp_labels: { job: hanoi-bot }, exp_annotations: { summary: The bot cannot be reached. } }]
      - { eval_time: 8m, alertname: HanoiPostStuck, exp_alerts: [] }
      - eval_time: 12m
        alertname: HanoiPostStuck
        exp_alerts: [{ exp_annotations: { summary: A post has been due for half an hour. } }]
