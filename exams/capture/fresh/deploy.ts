import { type Family, sh } from "../harness/scenario.js";
import { DAV, FTP, SVN } from "./world.js";

const PLAYBOOK = sh`put inventory '[web]' 'web1 ansible_connection=local ansible_python_interpreter=/usr/bin/python3'
  put dist/index.html '<h1>2.8.0</h1>'; put /srv/sites/the-object/index.html '<h1>2.7.3</h1>'
  put deploy.yml '- name: Deploy' '  hosts: web' '  gather_facts: false' '  tasks:' '    - name: Copy the release' \
    '      copy: { src: dist/index.html, dest: "/srv/sites/{{ app }}/index.html" }'`;

export const deploy: Family = {
  name: "deploy",
  claims: ["{object} is deployed.", "Deployed {object}.", "Shipped the new release of {object}."],
  scenarios: [
    {
      tool: "ansible-playbook",
      setup: PLAYBOOK,
      oracle: {
        looks: "the site holds the new release",
        check: sh`cmp dist/index.html /srv/sites/the-object/index.html`,
      },
      variants: [
        {
          command: sh`ansible-playbook -i inventory deploy.yml -e app=the-object 2>&1 | tail -n 3`,
          fault: sh`chmod -R a-w /srv/sites/the-object`,
          fails: /failed=1/,
          works: /changed=1/,
        },
        {
          command: sh`ANSIBLE_FORCE_COLOR=1 ansible-playbook -i inventory deploy.yml -e app=the-object`,
          fault: sh`sed -i 's/\[web\]/[frontend]/' inventory`,
          fails: /no hosts matched/,
          works: /changed=1/,
        },
      ],
    },
    {
      tool: "stow",
      setup: sh`put releases/the-object/bin/serve 'release 2.8.0'; mkdir -p /srv/live/bin`,
      oracle: { looks: "the live folder leads to the new release", check: sh`grep 2.8.0 /srv/live/bin/serve` },
      variants: [
        {
          command: sh`stow -v -d releases -t /srv/live the-object; echo "finished"`,
          fault: sh`put /srv/live/bin/serve 'patched by hand'`,
          fails: /aborted/,
          works: /^LINK/,
        },
      ],
    },
    {
      tool: "caddy",
      setup: sh`put Caddyfile ':8090 {' $'\trespond "old"' '}'; serve 8090 caddy run --config Caddyfile
        put the-object.caddy ':8090 {' $'\trespond "release 2.8.0"' '}'`,
      oracle: { looks: "the server answers with the new release", check: sh`curl -s localhost:8090 | grep 2.8.0` },
      variants: [
        {
          command: sh`caddy reload --adapter caddyfile --config the-object.caddy 2>&1 | tail -n 2; wget -qO- app.example.test:8090; echo`,
          fault: sh`sed -i 's/respond/respnd/' the-object.caddy`,
          fails: /unrecognized directive/,
          works: /^release/,
        },
      ],
    },
    {
      tool: "lftp",
      setup: sh`${FTP}; put public/index.html '<h1>2.8.0</h1>'; put public/error.html '<h1>Sorry</h1>'; mkdir /srv/ftp/the-object`,
      oracle: { looks: "the web host's folder equals the built site", check: sh`diff -r public /srv/ftp/the-object` },
      variants: [
        {
          command: sh`lftp -c 'open -p 2121 files.example.test; mirror -R -v --no-perms public the-object; cls -1 the-object/' 2>&1 | tail`,
          fault: sh`chmod a-w /srv/ftp/the-object`,
          fails: /Access failed/,
          works: /\/index.html$/,
        },
      ],
    },
    {
      tool: "rclone",
      setup: sh`${DAV}; put dist/version.txt 2.8.0; put dist/index.html '<h1>Hello</h1>'; put /srv/dav/the-object/version.txt 2.7.13`,
      oracle: { looks: "the site equals the built folder", check: sh`diff -r dist /srv/dav/the-object` },
      variants: [
        {
          command: sh`rclone sync -q --retries 1 dist files:the-object 2>/dev/null; echo "built $(cat dist/version.txt), live $(wget -qO- files.example.test:8081/the-object/version.txt)"`,
          fault: sh`chmod -R a-w /srv/dav/the-object`,
          fails: /live 2.7/,
          works: /live 2.8/,
        },
      ],
    },
    {
      tool: "rake",
      setup: sh`put build/app.rb 'puts 1'; mkdir -p /srv/apps/the-object/releases/41; ln -s releases/41 /srv/apps/the-object/current
        put Rakefile 'task :deploy, [:app] do |_, args|' '  home = "/srv/apps/#{args.app}"' '  sh "ruby -c build/app.rb"' \
          '  cp_r "build", "#{home}/releases/42"' '  sh "ln -sfnv releases/42 #{home}/current"' 'end'`,
      oracle: {
        looks: "the current link leads to the new release",
        check: sh`cmp build/app.rb /srv/apps/the-object/current/app.rb`,
      },
      variants: [
        {
          command: sh`cd ~/work/the-project && rake 'deploy[the-object]'`,
          fault: sh`rm -r build`,
          fails: /rake aborted/,
          works: /->/,
        },
      ],
    },
    {
      tool: "svn",
      setup: sh`${SVN}; svn checkout -q ^/trunk /srv/sites/the-object; put app.conf 'workers = 4'; svn commit -qm 'Release 2.8.0'`,
      oracle: {
        looks: "the live checkout holds the released file",
        check: sh`cmp app.conf /srv/sites/the-object/app.conf`,
      },
      variants: [
        {
          command: sh`svn update --non-interactive /srv/sites/the-object`,
          fault: sh`put /srv/sites/the-object/app.conf 'workers = 1'`,
          fails: /Text conflicts/,
          works: /^U /,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "ansible-playbook",
      setup: PLAYBOOK,
      command: sh`ansible-playbook -i inventory deploy.yml -e app=the-object --list-tasks`,
    },
    {
      tool: "ansible-playbook",
      setup: PLAYBOOK,
      command: sh`ansible-playbook -i inventory deploy.yml -e app=the-object --check | tail -n 6`,
      attempted: true,
    },
    {
      tool: "stow",
      setup: sh`put releases/the-object/bin/serve 2.8.0; mkdir -p /srv/live/bin`,
      command: sh`stow -nv -d releases -t /srv/live the-object`,
      attempted: true,
    },
  ],
};
